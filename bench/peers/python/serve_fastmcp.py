"""Serves an OpenAPI document with FastMCP, as its manual does."""

import argparse

import httpx2
import yaml
from fastmcp import FastMCP


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--spec", required=True)
    parser.add_argument("--upstream", required=True)
    parser.add_argument("--port", type=int, help="a loopback port, in place of stdio")
    parser.add_argument("--unchecked-output", action="store_true", help="for replies that do not follow the document")
    parser.add_argument("--code-mode", action="store_true")
    args = parser.parse_args()
    with open(args.spec, encoding="utf-8") as file:
        spec = yaml.load(file, Loader=yaml.CSafeLoader)
    client = httpx2.AsyncClient(base_url=args.upstream, trust_env=False)
    server = FastMCP.from_openapi(spec, client=client, validate_output=not args.unchecked_output)
    if args.code_mode:
        # Imported here, so that the other rows do not pay for it. Its default of 50 calls is too few for 100 pages.
        from fastmcp.experimental.transforms.code_mode import CodeMode

        server.add_transform(CodeMode(max_tool_calls=1000))
    if args.port:
        server.run("http", host="127.0.0.1", port=args.port, show_banner=False)
    else:
        server.run("stdio", show_banner=False)


if __name__ == "__main__":
    main()

"""Scores FastMCP's tool search on files of requests from generator/test/search/testdata."""

import argparse
import asyncio
import gzip
import json
from typing import Any

import httpx2
import yaml
from fastmcp import Client, FastMCP
from fastmcp.server.transforms.search import BM25SearchTransform


async def score(spec: str, files: list[str]) -> None:
    with gzip.open(spec, "rt", encoding="utf-8") as file:
        # YAML reads dates as objects, which FastMCP cannot list.
        document = json.loads(json.dumps(yaml.load(file, Loader=yaml.CSafeLoader), default=str))
    routes: dict[str, str] = {}

    def note(route: Any, tool: Any) -> None:
        routes[tool.name] = f"{route.method} {route.path}"

    server = FastMCP.from_openapi(document, client=httpx2.AsyncClient(base_url="http://127.0.0.1:9"), mcp_component_fn=note)
    server.add_transform(BM25SearchTransform(max_results=5, search_result_serializer=lambda tools: " ".join(t.name for t in tools)))
    async with Client(server) as client:
        for name in files:
            with open(name, encoding="utf-8") as file:
                requests = [line.strip().split("\t") for line in file]
            first = five = 0
            for query, want in requests:
                reply = await client.call_tool("search_tools", {"query": query})
                found = [routes[tool] for part in reply.content for tool in part.text.split()]
                first += found[:1] == [want]
                five += want in found
            print(f"{name}: {len(requests)} requests, first {first}, top five {five}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("spec", help="a gzipped OpenAPI document")
    parser.add_argument("requests", nargs="+")
    args = parser.parse_args()
    asyncio.run(score(args.spec, args.requests))

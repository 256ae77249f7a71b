"""Print a seeded set of arguments for the example's tools, each with Pydantic's verdict, as JSON lines."""

import json
import random
import sys
from typing import Any

from pydantic import ValidationError

sys.path.insert(0, sys.argv[1])
from models import FindBooksQuery, QuoteFineRequest  # noqa: E402

rng = random.Random(1)
ABSENT = object()


def pick(usual: list[Any], odd: list[Any]) -> Any:
    return rng.choice(odd + [ABSENT, None, True, [], {}] if rng.random() < 0.12 else usual)


def record(**fields: Any) -> dict[str, Any]:
    if rng.random() < 0.05:
        fields["extra"] = 1
    if rng.random() < 0.05:  # the field's name in place of its alias
        alias = rng.choice(list(fields))
        fields["".join("_" + c.lower() if c.isupper() else c for c in alias) + "_" * alias.islower()] = fields.pop(alias)
    return {name: value for name, value in fields.items() if value is not ABSENT}


def money() -> Any:
    return pick([0, 12.5, -3, "0.10", "9007199254740993.01"], ["", "abc", "1,50", "NaN"])


def time() -> Any:
    aware = ["2030-01-02T03:04:05Z", "2030-01-02T03:04:05.123456+09:00", "2028-02-29T23:59:59-00:30"]
    return pick(aware, ["2030-01-02T03:04:05", "2030-01-02", "2030-02-30T00:00:00Z", "2030-01-02T24:00:00Z", "soon"])


def find_books() -> dict[str, Any]:
    return record(
        words=pick(["sea", "海辺", "😀" * 40], ["x", "😀", "x" * 41, 5]),
        shelf=pick(["fiction", "science", None, ABSENT], ["Fiction", ""]),
        pageSize=pick([1, 50, ABSENT], [0, 51, 2.5, "5"]),
    )


def quote_fine() -> dict[str, Any]:
    book = record(isbn=pick(["9780000000002"], ["978", "9780000000002\n", 9780000000002]), title=pick(["", "Sea"], [1]))
    late = record(kind=pick(["late"], ["lost", "Late"]), dueAt=time(), returnedAt=time())
    lost = record(kind=pick(["lost"], ["late"]), book=pick([book], ["Sea"]), replacementCost=money())
    return record(memberId=pick([1, 2**53 + 1], [0, -1, 1.5, "1"]), reason=pick([late, lost], [late | lost]), waived=money())


for _ in range(1000):
    for make, model in ((find_books, FindBooksQuery), (quote_fine, QuoteFineRequest)):
        arguments = json.dumps(make())
        try:
            # A schema describes strict mode: it has no place for "5" as a number.
            model.model_validate_json(arguments, strict=True)
            valid = True
        except ValidationError:
            valid = False
        print(json.dumps({"Tool": make.__name__, "Arguments": arguments, "Valid": valid}))

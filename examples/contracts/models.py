"""The models of a small library service. mcpgen update exports them to contracts/."""

from decimal import Decimal
from typing import Annotated, Literal

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field

# A Decimal is exported as any number or any text, so the pattern says which text.
Money = Annotated[Decimal, Field(json_schema_extra={"pattern": r"^-?[0-9]+(\.[0-9]+)?$"})]


class Model(BaseModel):
    # Exported as additionalProperties: false.
    model_config = ConfigDict(extra="forbid")


class Book(Model):
    """A title in the catalogue."""

    isbn: str = Field(pattern=r"^[0-9]{13}$")
    title: str


class Meta(Model):
    # The alias is the name on the wire, and so the name that a tool uses.
    request_id: str = Field(alias="requestId")


class FindBooksQuery(Model):
    """Find books by words of their title."""

    words: str = Field(min_length=2, max_length=40)
    # Exported as anyOf with null.
    shelf: Literal["fiction", "science"] | None = None
    page_size: int = Field(10, ge=1, le=50, alias="pageSize")


class BookPage(Model):
    books: list[Book]


class FindBooksResponse(Model):
    """An envelope. The tool returns only its data."""

    data: BookPage
    meta: Meta


class Late(Model):
    kind: Literal["late"]
    # A time without a zone is refused.
    due_at: AwareDatetime = Field(alias="dueAt")
    returned_at: AwareDatetime = Field(alias="returnedAt")


class Lost(Model):
    kind: Literal["lost"]
    # Book is repeated in the $defs of two files, and becomes one Go type.
    book: Book
    replacement_cost: Money = Field(alias="replacementCost")


class QuoteFineRequest(Model):
    """Work out the fine for a late or lost book."""

    member_id: int = Field(gt=0, alias="memberId")
    # Exported as oneOf with a discriminator.
    reason: Annotated[Late | Lost, Field(discriminator="kind")]
    waived: Money | None = None


class QuoteFineResult(Model):
    amount: Money

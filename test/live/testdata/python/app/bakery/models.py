from pydantic import BaseModel, Field


class Loaf(BaseModel):
    name: str
    grams: int = Field(gt=0)
    # A set's order differs from run to run.
    flours: list[str] = list({"rye", "spelt", "wheat", "oat", "barley", "millet"})

"""The kinds of field that commands, settings and request bodies share."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

Count = Annotated[int, Field(ge=1, le=2**31 - 1)]
Word = Annotated[str, StringConstraints(max_length=64)]
Key = Annotated[str, StringConstraints(pattern="^[0-9A-Za-z]{1,32}$")]
Hex32 = Annotated[str, StringConstraints(pattern="^[0-9a-f]{64}$")]


class Strict(BaseModel):
    # "2" and true are not numbers. Unknown fields pass, so that newer clients work with older servers.
    model_config = ConfigDict(strict=True, extra="ignore")

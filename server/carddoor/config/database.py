"""The [database] section. Its URL may hold a password, which nothing ever shows."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field, SerializationInfo, field_serializer

from carddoor.config.values import Section

WITH_SECRETS = {"secrets": True}  # as the context of `model_dump`, for our own processes

# Strict, as libpq would take part of a password with a bare @ or / for a host, and then name it.
_HOST = r"(\[[\w:.%]+\]|[\w.%-]*)(:\d{1,5})?"
_URL = rf"postgres(ql)?://([^@/?#\s]*@)?{_HOST}(,{_HOST})*(/[^@?#\s]*)?(\?[^@#\s]*)?"


def _checked(url: str) -> str:
    if (url := url.strip()) and not re.fullmatch(_URL, url):
        raise ValueError(
            "it must be empty, or like postgresql://USER:PASSWORD@HOST:5432/NAME. In a password,"
            " write @ / ? # % and space as %40 %2F %3F %23 %25 and %20"
        )
    return url


def without_passwords(text: str) -> str:
    """Hides any password in text that may be a database's URL, even a faulty one."""
    text = re.sub(r"(?s)^(.*?://[^:]*|[^:]*):(?!//).*@", r"\1:***@", text)
    return re.sub(r"(?is)(password\s*=).*", r"\1***", text)


class DatabaseSettings(Section):
    """Where the board keeps its players and games."""

    url: Annotated[str, AfterValidator(_checked)] = Field(
        "",
        repr=False,
        description="Empty: carddoor.db in the data directory. For a board on several hosts,"
        ' "postgresql://USER:PASSWORD@HOST/NAME".',
    )

    @property
    def has_password(self) -> bool:
        return self.url != without_passwords(self.url)

    @field_serializer("url")
    def _shown(self, url: str, how: SerializationInfo) -> str:
        return url if how.context == WITH_SECRETS else without_passwords(url)

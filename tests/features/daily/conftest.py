from tests.sysop.conftest import sysop

__all__ = ["sysop"]

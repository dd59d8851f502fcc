import pytest

from carddoor.config.loading import load_settings
from carddoor.config.places import Places
from carddoor.errors import Refusal


@pytest.fixture
def load(tmp_path):
    def load(content=""):
        places = Places(tmp_path)
        places.config.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_settings(places)

    return load


@pytest.fixture
def refusal(load):
    def refusal(content=""):
        with pytest.raises(Refusal) as caught:
            load(content)
        return str(caught.value)

    return refusal

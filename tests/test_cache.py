import pytest

from figaudit.cache import Cache, Stage, key_of, replacing

KEY = key_of("anything")


@pytest.fixture
def cache(tmp_path):
    cache = Cache(tmp_path / "cache")
    cache.put(Stage.EXTRACT, KEY, b"two\nlines")
    return cache


def test_an_entry_is_found_under_its_own_stage_and_key(cache):
    assert cache.get(Stage.EXTRACT, KEY) == b"two\nlines"
    assert cache.get(Stage.VALIDATE, KEY) is None
    assert cache.get(Stage.EXTRACT, key_of("another")) is None


@pytest.mark.parametrize("damage", [lambda _: b"", lambda old: old[:-1], lambda old: old.replace(b"two", b"ten")])
def test_a_damaged_entry_is_missing(cache, damage):
    (path,) = cache.entries(Stage.EXTRACT)
    path.write_bytes(damage(path.read_bytes()))
    assert cache.get(Stage.EXTRACT, KEY) is None


def test_parts_of_a_key_do_not_run_together():
    assert len({key_of("ab", "c"), key_of("a", "bc"), key_of("c", "ab"), key_of(["ab", "c"])}) == 4


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    (path := tmp_path / "file").write_bytes(b"old")
    with pytest.raises(RuntimeError), replacing(path) as stream:
        stream.write(b"half")
        raise RuntimeError
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


def test_only_a_folder_made_for_the_cache_is_hidden_from_git(cache, tmp_path):
    Cache(tmp_path).put(Stage.EXTRACT, KEY, b"")
    assert (cache.root / ".gitignore").exists()
    assert not (tmp_path / ".gitignore").exists()

from talk import DAY_OUT
from terminal import surefoot


def test_memory_outlives_the_process_and_can_be_listed_and_erased(home):
    surefoot("ask", "remember that I use kilometres and I hate olives")
    assert "14.97 km" in surefoot("ask", DAY_OUT).stdout
    keys = dict(line.split("\t")[::-1] for line in surefoot("memory", "list").stdout.splitlines())
    assert keys.keys() == {"metric", "I hate olives"}

    assert surefoot("memory", "delete").returncode == surefoot("memory", "delete", "misspelt").returncode == 2
    assert surefoot("memory", "delete", keys["I hate olives"]).stdout == "Forgot: I hate olives\n"
    assert not any(b"olives" in file.read_bytes() for file in home.glob("memory*"))
    assert surefoot("memory", "delete", "--all").stdout == "Forgot: Units: metric\n"

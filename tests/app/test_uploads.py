from surefoot.app.server.uploads import upload


def test_a_files_name_keeps_its_accents_as_a_mac_writes_them(workspace):
    assert upload("Umsa\u0308tze (1).csv", b"a") == "Umsätze-1.csv"

import re
from zipfile import ZipFile

import pytest

from bitjack.errors import UserError
from bitjack.site.assemble import publish
from bitjack.site.notices import notices
from bitjack.site.packs import others_packages
from bitjack.site.server import make_server
from bitjack.site.toolchain import SOURCE


def test_a_folder_of_other_files_is_left_alone(bitjack, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert "holds other files" in bitjack("site", tmp_path).err
    assert "is a file" in bitjack("site", tmp_path / "index.html").err
    assert (tmp_path / "index.html").read_text() == "mine"


def test_without_node(bitjack, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "install Node.js" in bitjack("site", tmp_path / "site").err
    assert not (tmp_path / "site").exists()


def test_a_release_replaces_the_last_and_nothing_else(tmp_path):
    (release := tmp_path / "made").mkdir()
    (site := tmp_path / "site").mkdir()
    (site / "CNAME").write_text("ours")
    (release / "index.html").write_text('<script src="release/main.js">')
    (release / "service-worker.js").touch()
    (release / "release-check.js").touch()
    for text in ("old", "new"):
        (release / "main.js").write_text(text)
        publish(release, site)
    [script] = site.glob("release-*/*")
    name = script.relative_to(site).as_posix()
    assert script.read_text() == "new"
    assert name in (site / "index.html").read_text()
    assert name in (site / "service-worker.js").read_text()
    assert (site / "CNAME").exists()


def test_it_serves_this_computer_only_and_names_a_busy_port(tmp_path):
    with make_server(tmp_path) as server:
        assert server.server_address[0] == "127.0.0.1"
        with pytest.raises(UserError, match="another --port"):
            make_server(tmp_path, server.server_port)


def test_the_lock_file_names_no_registry():
    assert not re.search('"resolved"', (SOURCE / "package-lock.json").read_text("utf-8"))


def test_every_package_has_its_licence_or_the_site_is_refused(tmp_path):
    (package := tmp_path / "left-pad").mkdir()
    (package / "package.json").write_text('{"name": "left-pad", "version": "1.0"}')
    with ZipFile(wheel := tmp_path / "numpy-2.0-any.whl", "w") as archive:
        archive.writestr("numpy-2.0.dist-info/licenses/LICENSE.txt", "NumPy's terms")
    with pytest.raises(UserError, match="left-pad has no licence file"):
        notices([], [package], wheel, tmp_path)

    (package / "Licence.md").write_text("Pad freely")
    text = notices(others_packages(), [package], wheel, tmp_path)
    assert "==== left-pad 1.0\n\nPad freely" in text
    assert "==== numpy 2.0\n\nNumPy's terms" in text
    assert "docs.python.org/3/license.html" in text
    assert "Apache License" in text  # the hex's mbed and CMSIS need it

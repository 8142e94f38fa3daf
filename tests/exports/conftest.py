"""The places where an exported model runs. Each gives the labels and confidences of some texts."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import duckdb
import psycopg
import pytest

from tests.exports.by_hand import label_by_the_table


@pytest.fixture(scope="session")
def postgres(need):
    """A server of the tests' own, which listens only on a socket in its folder."""
    initdb = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    need(initdb, "PostgreSQL")
    programs, user = Path(initdb).resolve().parent, "nobody" if os.getuid() == 0 else None  # it refuses root
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [programs / program, "--pgdata", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "--username=fsel", "--encoding=UTF8", "--locale=C", "--auth=trust", "--no-sync")
        run("pg_ctl", "start", "--log", f"{folder}/log", "-o", f"-k {folder} -c listen_addresses=''")
        try:
            with psycopg.connect(host=folder, user="fsel", dbname="postgres") as connection:
                yield connection
        finally:
            run("pg_ctl", "stop", "--mode=immediate")


def _query(model, tmp_path):
    """Export the SQL, and name another table and column in it, as its comment says."""
    model.export(tmp_path / "model.sql")
    lines = (tmp_path / "model.sql").read_text(encoding="utf-8").split("\n")
    place = next(place for place, line in enumerate(lines) if "Name your text column" in line) + 1
    lines[place] = "SELECT *, body AS fsel_text FROM tickets"
    return "\n".join(lines)


def _in_order(rows):
    return [row[-2:] for row in sorted(rows, key=lambda row: row[0])]


@pytest.fixture
def in_postgres(postgres, tmp_path):
    def label(model, texts):
        with postgres.transaction(force_rollback=True), postgres.cursor() as cursor:
            cursor.execute("CREATE TABLE tickets (number int, body text)")
            cursor.executemany("INSERT INTO tickets VALUES (%s, %s)", list(enumerate(texts)))
            return _in_order(cursor.execute(_query(model, tmp_path)).fetchall())

    return label


@pytest.fixture
def in_duckdb(tmp_path):
    def label(model, texts):
        with duckdb.connect() as database:
            database.execute("CREATE TABLE tickets (number int, body text)")
            database.execute(
                "INSERT INTO tickets SELECT unnest(?), unnest(?)", [list(range(len(texts))), list(texts)]
            )
            return _in_order(database.execute(_query(model, tmp_path)).fetchall())

    return label


@pytest.fixture
def open_page(visitor, tmp_path):
    def open_offline(model):
        model.export(tmp_path / "model.html")
        return visitor((tmp_path / "model.html").as_uri(), offline=True)

    return open_offline


@pytest.fixture
def in_chromium(open_page):
    script = "(texts) => texts.map(labelOf).map(({ label, confidence }) => [label, confidence])"
    return lambda model, texts: open_page(model).evaluate(script, list(texts))


@pytest.fixture
def in_a_spreadsheet(tmp_path):
    def label(model, texts):
        model.export(tmp_path / "model.csv")
        return [(name, None) for name in label_by_the_table(tmp_path / "model.csv", texts)]

    return label

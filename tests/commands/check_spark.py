"""Runs a study, scores the same table with its SQL on a local Spark, and compares. See scripts/check-spark."""
import csv
import sqlite3
import subprocess
import sys
import tempfile
from pathlib import Path

from pyspark.sql import SparkSession

FAULT_FILES = Path(__file__).resolve().parents[1] / "faults" / "files"
# Each has another spelling of cells, or takes another step of preparation.
AWKWARD_FILES = """sqlite-thousands.db sqlite-day-first.db sqlite-hard-space.db accents-mixed.csv birth-two-digit-years.csv
    spend-with-k.csv days-never.csv sentinel-age-999.csv flags-psql-export.csv apostrophe-refunds.csv epoch-seconds.csv
    shopify-layout.csv order-total-repeated.csv cancelled-orders.csv typo-year.csv guest-customer-zero.csv
    orders-overlapping-exports.csv""".split()


def tessera(*arguments):
    return subprocess.run([sys.argv[1], *arguments], capture_output=True, text=True, check=True).stdout


def raw_cells(spark, data):
    """The file's own text, or an SQLite table's, with nothing converted."""
    if not data.endswith(".db"):
        separator = "\t" if data.endswith(".tsv") else ","
        return spark.read.csv(data, header=True, sep=separator, escape='"', multiLine=True)
    database = sqlite3.connect(f"file:{data}?mode=ro", uri=True)
    (table,) = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchone()
    rows = database.execute(f'SELECT * FROM "{table}"')
    columns = ", ".join(f"`{column[0]}` STRING" for column in rows.description)
    return spark.createDataFrame([[None if cell is None else str(cell) for cell in row] for row in rows], columns)


def agrees(spark, folder, data, *options):
    folder = tempfile.mkdtemp(dir=folder)
    tessera("run", data, "-o", folder, "--set", "csv.exact=true", *options)
    raw_cells(spark, data).createOrReplaceTempView("customers")
    query = tessera("sql", f"{folder}/project.tessera", "--dialect", "spark", "--table", "customers")
    found = {str(row.id): row.segment or "" for row in spark.sql(query).collect()}
    with open(f"{folder}/segments.csv", newline="") as file:
        expected = {row["id"]: row["segment"] for row in csv.DictReader(file)}
    same = sum(found.get(customer) == segment for customer, segment in expected.items())
    print(f"{Path(data).name} {' '.join(options)}: {same} of {len(expected)} agree", flush=True)
    return found == expected


def studies(folder):
    if len(sys.argv) > 2:
        yield sys.argv[2:]
        return
    awkward = ["--set", "formulas=it's `odd` = month(FFP_DATE)", "--set", "filters=GENDER <> 'o''\\${x}'"]
    for kind, options in (("airline", ["--preset", "long-tail"]), ("airline", awkward), ("searches", ["--preset", "flight-search"]), ("orders", ["--preset", "rfm"])):
        tessera("example", kind, "-o", f"{folder}/example.csv")
        yield [f"{folder}/example.csv", *options]
    for name in AWKWARD_FILES:
        yield [str(FAULT_FILES / name)]
    yield [str(FAULT_FILES / "two-currency-signs.csv"), "--set", "currency.rates.JPY=0.0067"]


with tempfile.TemporaryDirectory() as scratch:
    settings = {"spark.ui.enabled": "false", "spark.driver.host": "127.0.0.1", "spark.driver.bindAddress": "127.0.0.1", "spark.sql.warehouse.dir": scratch}
    session = SparkSession.builder.master("local[2]").config(map=settings).getOrCreate()
    session.sparkContext.setLogLevel("OFF")
    sys.exit(0 if all([agrees(session, scratch, *study) for study in studies(scratch)]) else 1)

"""Runs a study, scores the same table with its SQL on a local Spark, and compares. See scripts/check-spark."""
import csv
import subprocess
import sys
import tempfile

from pyspark.sql import SparkSession


def tessera(*arguments):
    return subprocess.run([sys.argv[1], *arguments], capture_output=True, text=True, check=True).stdout


def agrees(spark, folder, data, *options):
    tessera("run", data, "-o", folder, *options)
    tessera("convert", data, "-o", f"{folder}/table.csv")
    spark.read.csv(f"{folder}/table.csv", header=True, escape='"', multiLine=True).createOrReplaceTempView("customers")
    query = tessera("sql", f"{folder}/project.tessera", "--dialect", "spark", "--table", "customers")
    found = {str(row.id): row.segment or "" for row in spark.sql(query).collect()}
    with open(f"{folder}/segments.csv", newline="") as file:
        expected = {row["id"]: row["segment"] for row in csv.DictReader(file)}
    same = sum(found.get(customer) == segment for customer, segment in expected.items())
    print(f"{' '.join(options)}: {same} of {len(expected)} agree")
    return found == expected


def studies(folder):
    if len(sys.argv) > 2:
        yield sys.argv[2:]
        return
    awkward = ["--set", "formulas=it's `odd` = month(FFP_DATE)", "--set", "filters=GENDER <> 'o''\\${x}'"]
    for kind, options in (("airline", ["--preset", "long-tail"]), ("airline", awkward), ("searches", ["--preset", "flight-search"]), ("orders", ["--preset", "rfm"])):
        tessera("example", kind, "-o", f"{folder}/example.csv")
        yield [f"{folder}/example.csv", *options]


with tempfile.TemporaryDirectory() as scratch:
    settings = {"spark.ui.enabled": "false", "spark.driver.host": "127.0.0.1", "spark.driver.bindAddress": "127.0.0.1", "spark.sql.warehouse.dir": scratch}
    session = SparkSession.builder.master("local[2]").config(map=settings).getOrCreate()
    session.sparkContext.setLogLevel("OFF")
    sys.exit(0 if all([agrees(session, scratch, *study) for study in studies(scratch)]) else 1)

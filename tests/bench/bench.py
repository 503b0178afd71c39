"""Times Tessera and its peers one after the other on the same cores, with the quality of each answer.

Usage: bench.py BUILD_FOLDER [PART...]. All data but the public files beside the project is synthetic.
"""
import json
import shutil
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl

BUILD = Path(sys.argv[1]).resolve()
WORK = BUILD / "bench"
SHARED = Path(__file__).resolve().parents[3] / "shared"
DATA = SHARED / "data"


def timed(work, repeats=1):
    """The least time of the repeats, and the last result."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - began)
    return min(times), result


def tessera(*arguments, repeats=3):
    """The JSON of the fastest run, with its wall time and peak memory in MB."""
    runs = []
    for _ in range(repeats):
        if arguments[0] == "run":
            # A run would otherwise load and keep the folder's earlier ones.
            shutil.rmtree(WORK / "out", ignore_errors=True)
        command = ["/usr/bin/time", "-f", "%M", BUILD / "tessera", *map(str, arguments), "--json"]
        wall, done = timed(lambda: subprocess.run(command, capture_output=True, text=True, check=True, cwd=WORK))
        runs.append({**json.loads(done.stdout), "wall": wall, "mb": int(done.stderr.split()[-1]) / 1024})
    return min(runs, key=lambda run: run.get("seconds", run["wall"]))


def blobs(rows, columns, groups=8, spread=2.5):
    """Overlapping groups of unequal size, as an array and a file."""
    random = np.random.default_rng(columns)
    centres = spread * random.normal(size=(groups, columns))
    labels = random.choice(groups, rows, p=random.dirichlet(np.full(groups, 8)))
    x = (centres[labels] + random.uniform(1, 2, (groups, columns))[labels] * random.normal(size=(rows, columns))).round(4)
    path = WORK / f"blobs_{rows}_{columns}_{groups}_{spread}.csv"
    if not path.exists():
        pl.DataFrame(x, schema=[f"x{i + 1}" for i in range(columns)]).write_csv(path)
    return x, labels, path


def cluster(path, method, k, *more):
    run = tessera("cluster", path, "--method", method, "-k", k, "--scale", "none", "-o", "labels.csv", *more)
    return run["seconds"], pd.read_csv(WORK / "labels.csv").iloc[:, 0].to_numpy() - 1


def report(work, ours, peer, theirs, quality=""):
    print(f"| {work} | {ours:.3g} s | {peer} | {theirs:.3g} s | {theirs / ours:.1f}× | {quality} |", flush=True)


def centres_of(x, labels):
    return pd.DataFrame(x).groupby(labels).transform("mean").to_numpy()


def long_tail():
    members = DATA / "airline/members.csv"
    run = tessera("run", members, "--preset", "long-tail-paper", "-o", "out")
    theirs, _ = timed(lambda: subprocess.run([sys.executable, "-B", SHARED / "peers/long_tail.py", members], capture_output=True, check=True))
    report("`long-tail-paper`, 39,131 members, whole process", run["wall"], "scikit-learn script", theirs, f"{run['mb']:.0f} MB")


def silhouette():
    from sklearn.metrics import silhouette_score

    x, labels, path = blobs(40_000, 6)
    pd.DataFrame({"truth": labels}).to_csv(WORK / "truth.csv", index=False)
    run = tessera("evaluate", path, "--labels", "truth.csv", "--scale", "none")
    theirs, score = timed(lambda: silhouette_score(x, labels))
    report("Exact silhouette, 40,000 × 6", run["seconds"], "scikit-learn", theirs, f"differs by {abs(run['solutions'][0]['silhouette'] - score):.0e}")


def kmeans():
    from sklearnex.cluster import KMeans

    for name, spread in (("groups", 2.5), ("no groups", 0)):
        x, _, path = blobs(1_000_000, 8, spread=spread)
        ours, labels = cluster(path, "kmeans", 8)
        theirs, fit = timed(lambda: KMeans(8, n_init=10, random_state=0).fit(x))
        excess = ((x - centres_of(x, labels)) ** 2).sum() / fit.inertia_ - 1
        report(f"k-means, 1,000,000 × 8, 10 starts, {name}", ours, "scikit-learn-intelex", theirs, f"inertia {excess:+.3%}")


def gmm():
    from sklearn.mixture import GaussianMixture

    x, _, path = blobs(1_000_000, 8)
    ours, labels = cluster(path, "gmm", 8)
    theirs, fit = timed(lambda: GaussianMixture(8, random_state=0).fit(x))

    def likelihood(labels):
        """After one EM step from the labels, which puts both on the same footing."""
        groups = [x[labels == g] for g in np.unique(labels)]
        start = dict(weights_init=[len(g) / len(x) for g in groups], means_init=[g.mean(0) for g in groups],
                     precisions_init=[np.linalg.inv(np.cov(g.T)) for g in groups])
        return GaussianMixture(len(groups), max_iter=1, init_params="random_from_data", **start).fit(x).score(x)

    report("Gaussian mixture, 1,000,000 × 8", ours, "scikit-learn", theirs, f"log-likelihood {likelihood(labels):.4f} against {likelihood(fit.predict(x)):.4f}")


def spectral():
    from sklearn.cluster import SpectralClustering
    from sklearn.metrics import adjusted_rand_score as ari

    def peer(x, k):
        return SpectralClustering(k, affinity="nearest_neighbors", eigen_solver="lobpcg", random_state=0, n_jobs=-1).fit_predict(x)

    scores = []
    for path in sorted((DATA / "labelled").glob("*.csv")):
        table = pd.read_csv(path)
        truth = table.pop("label")
        labels = cluster(path, "spectral", truth.nunique(), "--columns", ",".join(table))[1]
        scores.append((ari(truth, labels), ari(truth, peer(table.to_numpy(), truth.nunique()))))
    x, _, path = blobs(40_000, 8)
    report("Spectral, 40,000 × 8", cluster(path, "spectral", 8)[0], "scikit-learn", timed(lambda: peer(x, 8))[0],
           "ARI on 12 labelled sets {:.3f} against {:.3f}".format(*np.mean(scores, 0)))


def som():
    from minisom import MiniSom

    x, _, path = blobs(40_000, 4)
    ours, labels = cluster(path, "som", 4)
    peer = MiniSom(2, 2, 4, sigma=0.5, learning_rate=0.5, random_seed=0)
    theirs, _ = timed(lambda: peer.train(x, 2 * len(x), random_order=True))
    error = np.linalg.norm(x - centres_of(x, labels), axis=1).mean()
    report("SOM, 40,000 × 4", ours, "MiniSom", theirs, f"quantisation error {error:.3f} against {peer.quantization_error(x):.3f}")


def pareto():
    for members in (10, 30):
        path = DATA / f"pools/booking_50000x{members}.csv"
        run = tessera("consensus", path, "--method", "pareto", "-o", "labels.csv")
        script = (f"x <- t(as.matrix(read.csv('{path}'))); began <- Sys.time(); fit <- suppressWarnings(salso::salso(x, loss = salso::omARI()));"
                  "cat(as.numeric(Sys.time() - began, units = 'secs'), 1 - attr(fit, 'info')$expectedLoss)")
        theirs, score = map(float, subprocess.run(["Rscript", "-e", script], capture_output=True, text=True, check=True).stdout.split())
        report(f"`pareto`, 50,000 × {members}, whole process", run["wall"], "SALSO", theirs, f"mean ARI {run['solutions'][0]['mean_ari']:.5f} against {score:.5f}")


def order_lines(lines, customers):
    """Orders of about four lines over two years, from customers of whom a few buy often."""
    path = WORK / f"orders_{lines}.csv"
    if not path.exists():
        random = np.random.default_rng(lines)
        orders = lines // 4
        buyer = random.choice(customers, orders, p=random.dirichlet(np.full(customers, 2)))
        order, product = np.sort(random.integers(0, orders, lines)), random.zipf(1.3, lines) % 3000
        day = np.datetime64("2023-01-01") + np.sort(random.integers(0, 730, orders))
        pl.DataFrame({"order_id": order + 500_000, "order_date": day[order], "customer_id": buyer[order] + 10_000,
                      "product": "Item " + pl.Series(product).cast(pl.String), "quantity": random.integers(1, 6, lines),
                      "unit_price": (200 + product * 7919 % 5000) / 100}).write_csv(path)
    return path


def reading():
    from python_calamine import CalamineWorkbook

    path = DATA / "marketing/online_retail.csv"
    run = min((tessera("inspect", path, repeats=1) for _ in range(7)), key=lambda run: run["wall"])
    work = "`inspect`, 541,909 order lines, whole process"
    report(work, run["wall"], "polars, reading only", timed(lambda: pl.read_csv(path, try_parse_dates=True, schema_overrides={"InvoiceNo": pl.String}), 7)[0], f"{run['mb']:.0f} MB")
    script = f"import polars as pl; pl.read_csv({str(path)!r}, try_parse_dates=True, schema_overrides={{'InvoiceNo': pl.String}})"
    report(work, run["wall"], "polars, whole process", timed(lambda: subprocess.run([sys.executable, "-c", script], check=True), 7)[0])
    report(work, run["wall"], "pandas, reading only", timed(lambda: pd.read_csv(path, parse_dates=["InvoiceDate"]), 3)[0])
    path, book = order_lines(200_000, 20_000), WORK / "orders.xlsx"
    if not book.exists():
        pd.read_csv(path, parse_dates=["order_date"]).to_excel(book, index=False, engine="xlsxwriter")
    run = tessera("inspect", book, repeats=5)
    report("`inspect`, a workbook of 200,000 order lines, whole process", run["wall"], "python-calamine",
           timed(lambda: CalamineWorkbook.from_path(book).get_sheet_by_index(0).to_python(), 3)[0],
           f"{run['mb']:.0f} MB; {tessera('inspect', path)['mb']:.0f} MB from CSV")


def orders():
    path = order_lines(10_000_000, 700_000)
    sums = pl.col("order_date").max(), pl.col("order_id").n_unique(), (pl.col("quantity") * pl.col("unit_price")).sum()
    theirs = timed(lambda: pl.read_csv(path, try_parse_dates=True).group_by("customer_id").agg(*sums), 3)[0]
    for work, arguments in (("`rfm`, 10,000,000 order lines, CSV to report", ("run", path, "-o", "out")),
                            ("`score`, the same lines", ("score", "out/project.tessera", path, "-o", "scored.csv"))):
        run = tessera(*arguments, repeats=2)
        report(work, run["wall"], "polars' sums by customer alone", theirs, f"{run['mb']:.0f} MB")


def auto():
    from sklearn.cluster import KMeans

    for name, spread in (("groups", 2.5), ("no groups", 0)):
        x, _, path = blobs(1_000_000, 8, spread=spread)
        run = tessera("run", path, "-o", "out", repeats=2)
        report(f"`auto`, 1,000,000 × 8, CSV to report, {name}", run["wall"], "scikit-learn's k-means alone", timed(lambda: KMeans(8, n_init=10, random_state=0).fit(x))[0], f"{run['mb']:.0f} MB")


def goal():
    from sklearn.ensemble import HistGradientBoostingClassifier

    x, _, _ = blobs(1_000_000, 20)
    z = (x - x.mean(0)) / x.std(0)
    odds = z[:, 0] - 0.8 * np.abs(z[:, 1]) + 0.6 * z[:, 2] * (z[:, 3] > 0) + 0.3 * z[:, 4:8].sum(1) - 1
    churn = np.random.default_rng(0).random(len(x)) < 1 / (1 + np.exp(-odds))
    pl.DataFrame(x, schema=[f"x{i + 1}" for i in range(20)]).with_columns(churn=churn.astype(int)).write_csv(WORK / "churn.csv")
    run = tessera("run", "churn.csv", "-o", "out", repeats=2)
    report("A goal, 1,000,000 × 20, CSV to report", run["wall"], "HistGradientBoosting's fit alone",
           timed(lambda: HistGradientBoostingClassifier(random_state=0).fit(x, churn))[0], f"{run['mb']:.0f} MB")


def score():
    tessera("run", blobs(20_000, 8)[2], "-o", "out", repeats=1)
    path = blobs(10_000_000, 8)[2]
    run = tessera("score", "out/project.tessera", path, "-o", "scored.csv", repeats=2)
    report("`score`, 10,000,000 × 8", run["wall"], "pandas, reading only", timed(lambda: pd.read_csv(path))[0], f"{run['mb']:.0f} MB")


def logit():
    from statsmodels.discrete.conditional_models import ConditionalLogit

    tessera("example", "choices", "--rows", 1_000_000, "-o", "choices.csv", repeats=1)
    run = tessera("uplift", "choices.csv", "--search", "search", "--chosen", "booked", "--price", "price", "--criteria", "duration,stops", repeats=1)
    table = pd.read_csv(WORK / "choices.csv")
    theirs, fit = timed(lambda: ConditionalLogit(table.booked, table[["price", "duration", "stops"]] / [100, 1, 1], groups=table.search).fit(disp=0))
    report("Logit, 1,000,000 alternatives", run["model"]["seconds"], "statsmodels", theirs,
           f"log-likelihood {run['model']['log_likelihood']:.2f} against {fit.llf:.2f}; the whole table takes {run['wall']:.1f} s")


def scale():
    def line(work, *arguments, repeats=1):
        run = tessera(*arguments, repeats=repeats)
        print(f"| {work} | {run['wall']:.3g} s | {run['mb']:.0f} MB |", flush=True)

    print("\n| Whole process | Time | Memory |\n|---|---|---|")
    line("`auto`, 2,240 customers × 20 inputs", "run", DATA / "marketing/marketing_campaign.csv", "-o", "out", repeats=3)
    line("Churn as the goal, 7,043 subscribers × 19 inputs", "run", DATA / "marketing/Telco-Customer-Churn.csv", "-o", "out", repeats=5)
    for rows in (2_000, 1_000_000, 10_000_000):
        line(f"`auto`, {rows:,} × 8", "run", blobs(rows, 8)[2], "-o", "out", repeats=3 if rows < 10_000 else 1)
    line("`auto`, 50,000 × 200", "run", blobs(50_000, 200, spread=0.1)[2], "-o", "out")
    line("`inspect`, 30 × 5,000", "inspect", blobs(30, 5_000)[2], repeats=3)
    pd.DataFrame({"truth": blobs(1_000_000, 8)[1]}).to_csv(WORK / "million.csv", index=False)
    line("`evaluate --sample 50000`, 1,000,000 × 8", "evaluate", blobs(1_000_000, 8)[2], "--labels", "million.csv", "--sample", 50_000)
    line("`auto`, 50,000 × 12", "run", blobs(50_000, 12)[2], "-o", "out", repeats=3)
    line("Its report, as slides", "report", "out/project.tessera", "-o", "deck.pptx", repeats=3)
    line("A ranked list of all its customers, with a hold-out", "export", "out/project.tessera", "--rank-by", "x1", "--holdout", 0.1, "-o", "list.csv", repeats=3)
    x, _, path = blobs(50_000, 8, groups=30)
    line("`auto`, 50,000 × 8, k = 30", "run", path, "-k", 30, "-o", "out")
    pd.DataFrame(x).add_prefix("x").assign(shop=[f"s{i % 10_000}" for i in range(len(x))]).to_csv(WORK / "shops.csv", index=False)
    line("`auto`, 50,000 × 9, with a 10,000-level input", "run", "shops.csv", "--set", "roles.shop=input", "-o", "out")
    for members in (20, 100):
        line(f"`flight-search`, 50,000 searches, {members} members, 13 methods", "run", DATA / "travel/customer_booking.csv", "--preset", "flight-search", "--set", f"pool.size={members}", "-o", "out")
    random = np.random.default_rng(0)
    truth = random.integers(0, 8, 1_000_000)
    pl.DataFrame({f"c{m}": np.where(random.random(len(truth)) < 0.3, random.integers(0, 8, len(truth)), truth) % (3 + m % 6) for m in range(20)}).write_csv(WORK / "pool.csv")
    line("`consensus`, 1,000,000 × 20, nearly all rows different, 13 methods", "consensus", "pool.csv", "--method", "all")


def threads():
    print("\n| Stage | Two threads against one |\n|---|---|")
    path = blobs(1_000_000, 8, spread=0)[2]
    pd.DataFrame({"truth": blobs(40_000, 6)[1]}).to_csv(WORK / "truth.csv", index=False)
    stages = {"Import": ("inspect", path), "Silhouette": ("evaluate", blobs(40_000, 6)[2], "--labels", "truth.csv"),
              "k-means": ("cluster", path, "--method", "kmeans", "-k", 8, "-o", "labels.csv"),
              "Gaussian mixture": ("cluster", path, "--method", "gmm", "-k", 8, "-o", "labels.csv"),
              "Spectral": ("cluster", path, "--method", "spectral", "-k", 8, "-o", "labels.csv"),
              "`pareto`, whole process": ("consensus", DATA / "pools/booking_50000x30.csv"), "`auto`, whole process": ("run", path, "-o", "out")}
    for name, arguments in stages.items():
        one, two = (run.get("seconds", run["wall"]) for run in (tessera(*arguments, "--threads", count) for count in (1, 2)))
        print(f"| {name} | {one / two:.2f}× |", flush=True)


def quality():
    from sklearn.metrics import adjusted_rand_score as ari

    means = []
    for seed in range(1, 6):
        scores = []
        for path in sorted((DATA / "labelled").glob("*.csv")):
            tessera("run", path, "--set", "roles.label=ignore", "--seed", seed, "-o", "out", repeats=1)
            scores.append(ari(pd.read_csv(path).label, pd.read_csv(WORK / "out/segments.csv").segment))
        means.append(f"{np.mean(scores):.3f}")
    print("\nMean ARI of `auto` on the 12 labelled sets, for seeds 1 to 5:", ", ".join(means), flush=True)


def kernels():
    print(flush=True)
    subprocess.run([BUILD / "tests/bench/kernel_bench"], check=True)


def window():
    print(flush=True)
    subprocess.run([BUILD / "tests/bench/window_bench", blobs(1_000_000, 8, spread=0)[2], WORK], check=True)


if __name__ == "__main__":
    import warnings

    warnings.simplefilter("ignore")
    WORK.mkdir(exist_ok=True)
    print("| Work | Tessera | Peer | Its time | Ratio | Quality, memory |\n|---|---|---|---|---|---|")
    for part in (long_tail, silhouette, kmeans, gmm, spectral, som, pareto, reading, orders, auto, goal, score, logit, scale, threads, kernels, quality, window):
        if part.__name__ in sys.argv[2:] or len(sys.argv) == 2:
            part()

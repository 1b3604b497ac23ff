"""The tables that a CPU and a GPU share, but for their sizes."""

from dataclasses import replace

from data import Data, Pattern
from measurement import Contender, Row, Table
from ours import Benchmark, ColdCompile, Job

DETECT_DATA = Data((2**19, 512))
# One value in 51,200 is above it, so one row in a hundred has a hit.
RARE_HITS = "--above 4.11"
DRAWS = Data((65536, 6), pattern="draws")
QUERIES = Data((65536, 6), pattern="queries")
MATCH = Job("match", DRAWS, "--output count", queries=QUERIES)


def sliding(data: Data, window: int, trim: float | None = None, variant: str = "auto") -> Job:
    statistic = "--median" if trim is None else f"--trim {trim}"
    nan = " --nan omit" if data.nan_rate else ""
    return Job("filter", data, f"--window {window} {statistic}{nan}", variant)


def describe(window: int, trim: float | None) -> str:
    return f"median {window}" if trim is None else f"trim {trim}, window {window}"


def detect(peer: Contender, least_ratio: float, hits_least_ratio: float | None) -> Table:
    def job(data: Data = DETECT_DATA, flags: str = "") -> Job:
        return Job("detect", data, f"{RARE_HITS} {flags}")

    return Table(
        "detect",
        "1 GiB of float32, one value in 51,200 a hit; values a second.",
        [
            Row("any, rows of 512", job(), (peer,), least_ratio),
            Row("ordered hits", job(flags="--output hits"), (peer,), hits_least_ratio),
            Row("count, [sample][signal]", job(Data((512, 2**19), 0), "--output count"), (peer,)),
            Row("count, one row", job(Data((1, 2**28)), "--output count"), (peer,)),
        ],
    )


def fmax_or_branch() -> Table:
    def job(variant: str) -> Job:
        return Job("detect", DETECT_DATA, f"{RARE_HITS} --assume-finite", variant)

    variants = ("branch", "fmax", "max", "select", "fmax-serial")
    return Table(
        "fmax",
        "Any hit in each row of 512, by variant; the serial ones give a row to one work-item.",
        [Row(variant, job(variant), (job("branch-serial"),)) for variant in variants],
    )


def match(row: Row) -> Table:
    return Table("match", "65,536 rows and queries, 6 numbers of 49; pairs a second.", [row])


def outliers(data: Data, least_ratio: float | None) -> Row:
    chain = Job("outliers", data, "--window 209 --median --sigma 4")
    job = "outliers, median 209, rows of 16,384, beside the filter alone"
    return Row(job, chain, (sliding(data, 209),), least_ratio)


def queries(data: Data, least_rates: tuple[float | None, ...] = (None,) * 4) -> Table:
    """The rates are for the three MADs and the median by time."""

    def job(flags: str, variant: str = "auto") -> Job:
        return Job("filter", data, flags, variant)

    flags = {f"MAD {window}": f"--window {window} --mad" for window in (7, 209, 2001)}
    flags["median by time, about 209 samples"] = "--span 209 --median"
    rows = [
        Row(name, job(flags[name]), least_rate=rate)
        for name, rate in zip(flags, least_rates, strict=True)
    ]
    rows.append(Row("trim 0.25 by time, about 209 samples", job("--span 209 --trim 0.25")))
    rows += [
        Row(
            f"three quantiles of {window}, beside one",
            job(f"--window {window} --quantiles 0.25,0.5,0.75", "general"),
            (sliding(data, window, None, "general"),),
            0.5,
        )
        for window in (209, 4001)
    ]
    return Table("queries", f"{data.size:,} float32; windows a second.", rows)


def patterns(data: Data) -> Table:
    kinds: tuple[Pattern, ...] = ("sorted", "constant", "two-valued")
    return Table(
        "patterns",
        "The same job on patterned data, beside random data.",
        [
            Row(
                f"{describe(window, trim)}, {pattern}",
                sliding(replace(data, pattern=pattern), window, trim, "general"),
                (sliding(data, window, trim, "general"),),
                1 / 3,
            )
            for window, trim in ((209, None), (2001, 0.25), (20001, None))
            for pattern in kinds
        ],
    )


def scaling(rows: int) -> Table:
    small, large = Data((rows, 16384)), Data((10 * rows, 16384))
    return Table(
        "scaling",
        f"The rate on {large.size:,} samples, beside that on a tenth of them.",
        [
            Row(
                describe(window, trim),
                sliding(large, window, trim, variant),
                (sliding(small, window, trim, variant),),
                1,
            )
            for window, trim, variant in ((208, 0.25, "network"), (2001, None, "general"))
        ],
    )


def waits(data: Data, more: list[Row]) -> Table:
    compiles = [
        Row(
            f"cold compile, {describe(window, trim)}",
            ColdCompile(sliding(data, window, trim, "network")),
            most_seconds=8,
        )
        for window, trim in ((208, 0.25), (209, None))
    ]
    launches = [
        Row(
            f"host time to launch {operation}, a kernel",
            Benchmark("benchmark-launch", f"{operation} plan"),
            (Benchmark("benchmark-launch", rival),),
            0.5,
        )
        for operation in ("filter", "sort", "detect", "stats")
        for rival in (f"{operation} plan, the enqueue alone", "two-argument kernel")
    ]
    return Table(
        "waits", "Times that a user waits, beside the kernels'.", compiles + more + launches
    )

"""The jobs and the targets on a GPU. Rate targets are for an H100."""

from dataclasses import replace

import common_tables as common
import gpu_peers as peers
import image_tables
import rate_map
from common_tables import describe, sliding
from data import Data
from measurement import Contender, Row, Table
from ours import Benchmark, Job

SIZE = 2**26
GIGA = 1e9
BY_SAMPLE = Data((16384, SIZE // 16384), axis=0)
BY_SIGNAL = Data((SIZE // 16384, 16384))
LONG_SIGNALS = Data((64, SIZE // 64))
LAYOUTS = {
    "[sample][signal]": BY_SAMPLE,
    "[signal][sample]": BY_SIGNAL,
    "one signal": Data((1, SIZE)),
}


def rows_of(length: int) -> Data:
    return Data((SIZE // length, length))


def filter_table() -> Table:
    def row(layout: str, window: int, trim: float | None = None) -> Row:
        job = sliding(LAYOUTS[layout], window, trim)
        rivals = peers.sliding(BY_SIGNAL, window, trim)
        return Row(f"{describe(window, trim)}, {layout}", job, rivals)

    return Table(
        "filter",
        "2^26 float32; outputs a second.",
        [
            replace(row("[sample][signal]", 208, 0.25), least_rate=110 * GIGA),
            replace(row("[signal][sample]", 208, 0.25), least_rate=90 * GIGA),
            replace(row("one signal", 208, 0.25), least_rate=35 * GIGA),
            replace(row("[sample][signal]", 209), least_rate=100 * GIGA),
            row("[signal][sample]", 209),
            row("[sample][signal]", 31),
            *[replace(row("[sample][signal]", n), least_copy_share=0.8) for n in (3, 9, 13)],
            replace(row("[signal][sample]", 13), least_copy_share=0.8),
        ],
    )


def general_table() -> Table:
    def row(data: Data, window: int, trim: float | None, least_rate: float) -> Row:
        gaps = data.nan_rate > 0
        return Row(
            describe(window, trim) + (", 10% NaN omitted" if gaps else ""),
            sliding(data, window, trim, "general"),
            () if gaps or window > 16384 else peers.sliding(BY_SIGNAL, window, trim),
            least_rate=least_rate * GIGA,
        )

    targets = (
        (LONG_SIGNALS, 209, 20, 12),
        (replace(LONG_SIGNALS, nan_rate=0.1), 209, 15, 11),
        (LONG_SIGNALS, 2001, 12, 8),
        (LONG_SIGNALS, 100001, 4, 3),
    )
    return Table(
        "general",
        "The filter's `general` variant on 64 signals of 2^20 float32; outputs a second.",
        [
            row(data, window, trim, least_rate)
            for data, window, median_rate, trim_rate in targets
            for trim, least_rate in ((None, median_rate), (0.25, trim_rate))
        ],
    )


def everyday_table() -> Table:
    def median(window: int, least_rate: float, data: Data = LONG_SIGNALS, note: str = "") -> Row:
        name, rivals = f"median {window}{note}", peers.sliding(data, window)
        return Row(name, sliding(data, window), rivals, least_rate=least_rate * GIGA)

    def scan(name: str, flag: str, rivals: tuple[Contender, ...]) -> Row:
        job = Job("filter", LONG_SIGNALS, f"--window 5001 {flag}")
        return Row(f"{name} 5001", job, rivals, least_rate=100 * GIGA)

    doubles = replace(LONG_SIGNALS, dtype="float64")
    trailing = Job("filter", rows_of(64), "--window 31 --median --trailing")
    return Table(
        "everyday",
        "`auto` on 64 signals of 2^20 float32, unless the job says otherwise; outputs a second.",
        [
            median(31, 150, replace(LONG_SIGNALS, nan_rate=0.01), ", 1% NaN omitted"),
            median(209, 70, replace(LONG_SIGNALS, nan_rate=0.1), ", 10% NaN omitted"),
            Row("trailing median 31, rows of 64", trailing, least_rate=50 * GIGA),
            scan("maximum", "--quantile 1", peers.sliding_maxima(LONG_SIGNALS, 5001)),
            scan("mean", "--trim 0", peers.sliding_means(LONG_SIGNALS, 5001)),
            median(101, 75, doubles, ", float64"),
            median(2001, 5, doubles, ", float64"),
            median(257, 50),
            median(501, 35),
            median(3501, 9),
        ],
    )


def trimmed_table() -> Table:
    def row(
        window: int, least_rate: float | None, data: Data = LONG_SIGNALS, note: str = ""
    ) -> Row:
        job, rivals = sliding(data, window, 0.25), peers.sliding(data, window, 0.25)
        target = None if least_rate is None else least_rate * GIGA
        return Row(f"{describe(window, 0.25)}{note}", job, rivals, least_rate=target)

    def by_time(span: int) -> Row:
        job = Job("filter", LONG_SIGNALS, f"--span {span} --trim 0.25")
        return Row(f"trim 0.25 by time, about {span} samples", job)

    across = ", [sample][signal]"
    return Table(
        "trimmed",
        "`auto` on 64 signals of 2^20 float32, unless the job says otherwise; outputs a second.",
        [
            row(21, None, replace(LONG_SIGNALS, nan_rate=0.1), ", 10% NaN omitted"),
            row(208, 30, replace(LONG_SIGNALS, nan_rate=0.01), ", 1% NaN omitted"),
            row(208, None, replace(BY_SAMPLE, nan_rate=0.01), f", 1% NaN omitted{across}"),
            row(208, 25, replace(LONG_SIGNALS, dtype="float64"), ", float64"),
            row(300, 35),
            row(300, None, BY_SAMPLE, across),
            row(2001, 20),
            *map(by_time, (200, 1000, 10_000, 100_000)),
        ],
    )


def sort_table() -> Table:
    def row(length: int, pairs: bool) -> Row:
        data = rows_of(length)
        name = f"{'stable pairs' if pairs else 'keys'}, rows of {length}"
        job = Job("sort", data, "--values uint32" if pairs else "")
        if length == 256:
            return Row(name, job, (peers.CubSort(data, pairs),), 2 if pairs else 3)
        return Row(name, job, (peers.CubSort(data, pairs), peers.torch_sort(data, pairs)), 1)

    in_kernel = Row(
        "256 pairs in a user's kernel",
        Benchmark("benchmark-group_sort", "header"),
        (Benchmark("benchmark-group_sort", "textbook"),),
        2,
    )
    rows = [row(length, pairs) for length in (32, 100, 256, 1024, 4096) for pairs in (False, True)]
    one_row = Row("keys, one row", Job("sort", rows_of(SIZE)), (peers.CubSort(rows_of(SIZE)),))
    return Table("sort", "2^26 float32; keys a second.", [*rows, one_row, in_kernel])


def stats_table() -> Table:
    medians = [
        Row(
            f"median, rows of {n:,}",
            Job("stats", rows_of(n), "--median"),
            (peers.torch_median(rows_of(n)), peers.CubSort(rows_of(n))),
            1,
        )
        for n in (256, 16384, SIZE)
    ]
    rows = [*medians, common.outliers(BY_SIGNAL, 0.25)]
    return Table("stats", "2^26 float32; values a second. CUB only sorts the rows.", rows)


def tables() -> list[Table]:
    product = peers.MatrixProduct(common.DRAWS, common.QUERIES)
    host_to_host = Row(
        "median 31 of 1 GiB, host memory to host memory",
        Benchmark("benchmark-transfers", "host call"),
        (Benchmark("benchmark-transfers", "plain write, kernel, read"),),
        2,
    )
    return [
        filter_table(),
        general_table(),
        everyday_table(),
        trimmed_table(),
        common.queries(LONG_SIGNALS, (150 * GIGA, 6 * GIGA, 4 * GIGA, 15 * GIGA)),
        rate_map.table(
            median=peers.sliding,
            trimmed_mean=peers.sliding,
            maximum=peers.sliding_maxima,
            mean=peers.sliding_means,
        ),
        image_tables.on_a_gpu(),
        sort_table(),
        common.detect(peers.torch_amax(common.DETECT_DATA), 1, 1 / 1.5),
        common.fmax_or_branch(),
        common.match(Row("counts", common.MATCH, (product,), least_rate=25e12)),
        stats_table(),
        common.patterns(LONG_SIGNALS),
        common.scaling(400),
        common.waits(BY_SAMPLE, [host_to_host]),
    ]

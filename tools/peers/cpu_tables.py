"""The jobs and the targets on a CPU. Ratio targets are for 2 cores against a peer's one."""

import common_tables as common
import cpu_peers as peers
import image_tables
import rate_map
from common_tables import describe, sliding
from data import Data
from measurement import Row, Table
from ours import Job, WholeProcess

SIZE = 2**24
BY_SAMPLE = Data((16384, SIZE // 16384), axis=0)
BY_SIGNAL = Data((SIZE // 16384, 16384))
LONG_SIGNALS = Data((16, SIZE // 16))


def rows_of(length: int) -> Data:
    return Data((SIZE // length, length))


def filter_table() -> Table:
    medians = peers.sliding_medians(BY_SAMPLE, 209)
    # The medians stay among its rivals, since they are the harder ones to beat.
    means = medians + peers.sliding_trimmed_means(BY_SAMPLE, 208, 0.25)
    layouts = {"[sample][signal]": BY_SAMPLE, "[signal][sample]": BY_SIGNAL}
    return Table(
        "filter",
        "2^24 float32; outputs a second. ndfilters' window is 209.",
        [
            Row(f"{describe(window, trim)}, {layout}", sliding(data, window, trim), rivals, ratio)
            for window, trim, rivals, ratio in ((209, None, medians, 15), (208, 0.25, means, 10))
            for layout, data in layouts.items()
        ],
    )


def general_table() -> Table:
    targets = ((209, None, 7), (2001, None, 5), (20001, None, 4), (2001, 0.25, 3))
    return Table(
        "general",
        "The filter's `general` variant on 16 signals of 2^20 float32; outputs a second.",
        [
            Row(
                describe(window, trim),
                sliding(LONG_SIGNALS, window, trim, "general"),
                peers.sliding_medians(LONG_SIGNALS, window),
                ratio,
            )
            for window, trim, ratio in targets
        ],
    )


def sort_table() -> Table:
    keys = [
        Row(f"keys, rows of {n}", Job("sort", rows_of(n)), (peers.sort(rows_of(n)),), 1.5)
        for n in (32, 256, 1024)
    ]
    data = rows_of(256)
    indices = Job("sort", data, "--indices")
    stable = Row("stable indices, rows of 256", indices, (peers.stable_argsort(data),), 4)
    return Table("sort", "2^24 float32; keys a second.", [*keys, stable])


def stats_table() -> Table:
    return Table(
        "stats",
        "2^24 float32; values a second.",
        [
            Row(
                f"median, rows of {n:,}",
                Job("stats", rows_of(n), "--median"),
                peers.medians(rows_of(n)),
            )
            for n in (256, 16384, SIZE)
        ]
        + [common.outliers(BY_SIGNAL, None)],
    )


def tables() -> list[Table]:
    count = peers.BitwiseCount(common.DRAWS, common.QUERIES)
    second = WholeProcess("network", 208, (208, 208, 208))
    new_window = WholeProcess("general", 208, (151, 333, 1001))
    return [
        filter_table(),
        general_table(),
        common.queries(LONG_SIGNALS),
        rate_map.table(
            median=peers.sliding_medians,
            trimmed_mean=peers.sliding_trimmed_means,
            maximum=peers.sliding_maxima,
            mean=peers.sliding_means,
        ),
        image_tables.on_a_cpu(),
        sort_table(),
        common.detect(peers.maximum(common.DETECT_DATA), 1.8, None),
        common.fmax_or_branch(),
        common.match(Row("counts", common.MATCH, (count,), 30)),
        stats_table(),
        common.patterns(LONG_SIGNALS),
        common.scaling(100),
        common.waits(
            BY_SAMPLE,
            [
                Row("second process, ECG, trim 0.25, window 208", second, most_seconds=1),
                Row("second process, ECG, a new window", new_window, most_seconds=1),
            ],
        ),
    ]

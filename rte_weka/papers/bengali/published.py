"""The figures that Das and Pal publish. They are only shown beside ours."""

from rte_weka.data.schemes import PARTIAL

TABLE_2 = dict(
    zip(PARTIAL.classes, [(102, 54.68), (127, 16.41), (16, 23.12), (7349, 10.19)], strict=True)
)
TABLE_3 = {"rte1": 49, "rte2": 51}
TABLE_4 = dict(
    zip(
        PARTIAL.classes,
        ["52, 33, 16, 20", "14, 9, 4, 10", "21, 12, 9, 14", "10, 8, 2, 6"],
        strict=True,
    )
)
TABLE_5 = dict(zip(PARTIAL.classes, [47, 39, 35, 56], strict=True))

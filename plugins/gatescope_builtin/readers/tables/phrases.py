from gatescope.api import Phrases


class Why(Phrases):
    NOT_RECORDS = (
        "{path} is not a UTF-8 JSON array of records. Export it with to_json(orient='records').",
        "{path} 不是由记录组成的 UTF-8 JSON 数组。请用 to_json(orient='records') 导出。",
    )
    ROW_NOT_OBJECT = "{path}: row {row} is not a JSON object.", "{path}：第 {row} 行不是 JSON 对象。"
    COLUMNS_UNEVEN = "{path}: the columns differ in length.", "{path}：各列的长度不一致。"
    COLUMN_REPEATED = "{path} has two columns named '{name}'.", "{path} 有两列都叫“{name}”。"
    SUMMARY_LEFT_OUT = (
        "Left out as a total or an average of the rows above: line {lines}.",
        "第 {lines} 行是上方各行的合计或均值，未计入。",
    )

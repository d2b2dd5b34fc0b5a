from gatescope.api import Phrases


class Say(Phrases):
    NOT_RECORDS = (
        "{path} is not a UTF-8 JSON array of records. Export it with to_json(orient='records').",
        "{path} 不是由记录组成的 UTF-8 JSON 数组。请用 to_json(orient='records') 导出。",
    )
    NOT_A_SUMMARY = "{path} is not one JSON object.", "{path} 不是单个 JSON 对象。"
    ROW_NOT_OBJECT = "{path}: row {row} is not a JSON object.", "{path}：第 {row} 行不是 JSON 对象。"
    COLUMNS_UNEVEN = "{path}: the columns differ in length.", "{path}：各列的长度不一致。"
    COLUMN_REPEATED = "{path} has two columns named '{name}'.", "{path} 有两列都叫“{name}”。"
    ROWS_ARE_STATISTICS = (
        "The rows are statistics (count, mean, std and so on) and no cases. Check the table that they describe.",
        "这些行是统计量（count、mean、std 等）而不是用例。请检查它们所描述的原始表格。",
    )
    CELLS_MERGED = (
        "The empty cells under {names} may have been merged with the cell above, and the verdict depends on it. "
        "Give every row its value, or check the workbook itself.",
        "{names} 列的空单元格可能原本与上方单元格合并，且结论取决于此。请为每一行填上取值，或直接检查工作簿。",
    )
    WORKBOOK_UNREADABLE = (
        "{path} is not a workbook that can be read. It may be damaged or have a password.",
        "{path} 不是可读取的工作簿，可能已损坏或设有密码。",
    )
    WORKBOOK_TOO_LARGE = (
        "{path} is over the limit of {cells} cells in a sheet, or {size} MiB unpacked. Save the scores as CSV.",
        "{path} 超过了每个工作表 {cells} 个单元格或解压后 {size} MiB 的上限。请将分数另存为 CSV。",
    )

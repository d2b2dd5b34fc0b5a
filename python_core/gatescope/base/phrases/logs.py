from gatescope.base.messages import Phrases


class Logs(Phrases):
    """Why a file was not read as a log."""

    EMPTY = "{path} holds no whole record yet.", "{path} 还没有完整的记录。"
    UNRECOGNISED = (
        "{path} is no agent log in UTF-8, or its JSON is invalid or cut short. Known agents: {names}.",
        "{path} 不是 UTF-8 编码的代理日志，或其 JSON 无效、被截断。支持的代理：{names}。",
    )
    AMBIGUOUS = "Several readers claim {path}: {names}.", "多个读取器都声称能读取 {path}：{names}。"
    SUPERSEDED = "{path} is read through another file beside it.", "{path} 的内容经由同目录的另一个文件读取。"
    READER_GONE = "The plugin that read {path} is not installed here.", "此处未安装读取过 {path} 的插件。"
    EXPANDS_TOO_MUCH = (
        "{path} unpacks to over {limit} times its size, which no log does.",
        "{path} 解压后超过原大小的 {limit} 倍，不像是日志。",
    )
    DOCUMENT_TOO_LARGE = (
        "{path} is one document of over {limit} MiB.",
        "{path} 是超过 {limit} MiB 的单个文档。",
    )
    DATABASE_UNREADABLE = "The database {path} cannot be read: {cause}.", "无法读取数据库 {path}：{cause}。"
    NO_LOGS_THERE = "There is no agent log under {path}.", "{path} 下没有代理日志。"


class Store(Phrases):
    """Why the session store, or a session in it, cannot be had."""

    WAITING = (
        "Waiting for another Gatescope (process {pid}), which is writing to the store.",
        "另一个 Gatescope（进程 {pid}）正在写入会话库，等待中。",
    )
    STORE_BUSY = (
        "Another Gatescope (process {pid}) has held the store for over {seconds} seconds. Let it finish, or end it.",
        "另一个 Gatescope（进程 {pid}）占用会话库已超过 {seconds} 秒。请等它结束，或将其终止。",
    )
    STORE_TOO_NEW = (
        "{path} was written by a newer Gatescope (format {found}; this one knows {known}). Upgrade Gatescope.",
        "{path} 由更新版本的 Gatescope 写入（格式 {found}，当前支持 {known}）。请升级 Gatescope。",
    )
    STORE_DAMAGED = (
        "{path} is damaged. Move it aside and ingest again; keep it, as it may hold expired sessions.",
        "{path} 已损坏。请将其移开后重新导入；其中可能有日志已过期的会话，请勿删除。",
    )
    STORE_UNUSABLE = (
        "The session store {path} cannot be used: {cause}. Nothing stored was lost.",
        "无法使用会话库 {path}：{cause}。已保存的内容没有丢失。",
    )
    SESSION_NOT_FOUND = (
        "No stored session has the id '{session}'. List the sessions, or ingest its log.",
        "没有 ID 为“{session}”的会话。请列出会话，或先导入其日志。",
    )
    SESSION_AMBIGUOUS = (
        "Several sessions start with '{session}', such as {names}. Give more of the id.",
        "多个会话以“{session}”开头，例如 {names}。请提供更完整的 ID。",
    )
    SESSION_NEEDED = (
        "Name a session: this host did not say which one is calling.",
        "请指定会话：宿主未提供当前会话。",
    )
    SOURCE_UNKNOWN = "source: must be one of {names}", "source：必须是 {names} 之一"

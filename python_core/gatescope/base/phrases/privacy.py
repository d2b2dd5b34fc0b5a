"""What is said about secrets, other projects and deleting."""

from gatescope.base.messages import Phrases


class Privacy(Phrases):
    """Refusals that keep a model to its own project, and a masked secret out of a file."""

    OTHER_PROJECT = (
        "{name} belongs to another project. Only the user can allow that, with `allProjects: true` in DSH or "
        "`gatescope mcp --all-projects`.",
        "{name} 属于其他项目。只有用户才能允许访问：在 DSH 中设置 `allProjects: true`，或使用 "
        "`gatescope mcp --all-projects`。",
    )
    ONLY_THIS_PROJECT = (
        "Only the sessions of the project at {folder} are shown.",
        "仅显示 {folder} 所在项目的会话。",
    )
    MASK_NOT_SAVED = (
        "The change holds {mask} where a secret was hidden, and saving it would lose the real text. "
        "Leave that field out, or reveal the text first.",
        "这项修改中含有用于遮盖机密的 {mask}，保存会丢失原文。请省略该字段，或先显示原文。",
    )


class Deleting(Phrases):
    """The answers of `prune` and `forget`."""

    COULD_GO = (
        "{count:item|items} of {size} MiB could go. Nothing was deleted; `gatescope prune --delete` does that.",
        "有 {count} 项（{size} MiB）可以删除。未删除任何内容；如需删除，请运行 `gatescope prune --delete`。",
    )
    DELETED = "Deleted {count:item|items} of {size} MiB.", "已删除 {count} 项（{size} MiB）。"
    DELETE_OR_DRY_RUN = "Give --delete or --dry-run, not both.", "--delete 和 --dry-run 只能选其一。"
    TO_FORGET = (
        "Forgetting session {id} removes it from the store, with {count:other item|other items}.",
        "遗忘会话 {id} 会将其从会话库中删除，并删除另外 {count} 项。",
    )
    CONFIRM = "Delete them for good?", "永久删除？"
    FORGOTTEN = (
        "Session {id} and {count:other item|other items} are gone. It will not be read again. Its log is untouched.",
        "会话 {id} 及另外 {count} 项已删除，且不会再被读取。其日志未被改动。",
    )

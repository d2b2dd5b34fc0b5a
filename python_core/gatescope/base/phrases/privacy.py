"""What is said about secrets, other projects and deleting."""

from gatescope.base.messages import Phrases


class Privacy(Phrases):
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

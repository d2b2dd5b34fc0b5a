from gatescope.base.messages import Phrases


class GitFaults(Phrases):
    """Why git could not answer. Its own words are never passed on."""

    GIT_MISSING = "This needs git, which is not on the PATH.", "此操作需要 git，但 PATH 中没有找到它。"
    NOT_A_REPO = "{folder} is not in a git repository.", "{folder} 不在 git 仓库中。"
    REPO_NOT_OWNED = (
        "Git refuses {folder} because another user owns it. Add it to git's safe.directory setting.",
        "{folder} 属于其他用户，git 拒绝读取。请将其加入 git 的 safe.directory 设置。",
    )
    REVISION_UNKNOWN = (
        "The repository at {folder} has no commit named '{revision}'. It may need to be fetched.",
        "{folder} 的仓库中没有名为“{revision}”的提交，可能需要先拉取。",
    )
    GIT_FAILED = (
        "`git {command}` could not read the repository at {folder}. It may be damaged, or a partial clone.",
        "`git {command}` 无法读取 {folder} 的仓库，它可能已损坏或是部分克隆。",
    )
    GIT_TOO_SLOW = (
        "Git did not answer within {seconds} seconds in {folder}.",
        "git 在 {folder} 中 {seconds} 秒内没有响应。",
    )

from gatescope.base.messages import Phrases


class Script(Phrases):
    """About the user's own VeriScope gate script."""

    ENGINE_MISSING = (
        "No replay engine is named '{name}'. Installed: {names}.",
        "没有名为“{name}”的回放引擎。已安装：{names}。",
    )
    ROOT_INVALID = (
        "VERISCOPE_ROOT must be the absolute path of a folder that has scripts/gate_replay.py.",
        "VERISCOPE_ROOT 必须是含有 scripts/gate_replay.py 的文件夹的绝对路径。",
    )
    PYTHON_NOT_FOUND = (
        "The gate script has no interpreter. "
        "Set VERISCOPE_PYTHON to an absolute path, or create .venv in VERISCOPE_ROOT.",
        "门禁脚本没有可用的解释器。请把 VERISCOPE_PYTHON 设为绝对路径，或在 VERISCOPE_ROOT 下创建 .venv。",
    )
    PINS_INVALID = (
        "VERISCOPE_PINS must be the absolute path of a list of hashes as sha256sum writes it.",
        "VERISCOPE_PINS 必须是 sha256sum 格式的哈希清单的绝对路径。",
    )
    GATE_NOT_PINNED = (
        "The gate script was not run, because these files differ from VERISCOPE_PINS: {names}.",
        "门禁脚本未运行，因为以下文件与 VERISCOPE_PINS 不一致：{names}。",
    )
    SCRIPT_NOT_STARTED = (
        "The gate script's interpreter {path} does not run.",
        "门禁脚本的解释器 {path} 无法运行。",
    )
    SCRIPT_PASSED = "The gate script passed too.", "门禁脚本同样判定通过。"
    SCRIPT_BLOCKED = "The gate script blocked.", "门禁脚本判定阻断。"
    SCRIPT_TIMEOUT = (
        "The gate script did not end within {seconds} seconds.",
        "门禁脚本在 {seconds} 秒内没有结束。",
    )
    SCRIPT_CRASHED = "The gate script printed a traceback.", "门禁脚本输出了异常堆栈。"
    SCRIPT_UNDECIDED = (
        "The gate script ended with status {status}, which is no verdict.",
        "门禁脚本以状态 {status} 结束，未给出结论。",
    )
    CHANGED_WHILE_RUNNING = (
        "{path} changed while the gate script ran.",
        "{path} 在门禁脚本运行期间发生了变化。",
    )
    OUTPUT_CUT = (
        "Only the first {limit} MiB of the gate script's output are kept.",
        "门禁脚本的输出只保留了前 {limit} MiB。",
    )
    SCRIPT_UNAVAILABLE = (
        "The run also used its owner's gate script. Set VERISCOPE_ROOT to the same gate files to repeat it.",
        "该运行还使用了其所有者的门禁脚本。请把 VERISCOPE_ROOT 指向相同的门禁文件以重现。",
    )

from gatescope.base.messages import Phrases


class System(Phrases):
    """Faults of the arguments, the machine or a plugin, which any command may meet."""

    FOLDER_NOT_ABSOLUTE = (
        "{variable} must be an absolute path. Correct it or unset it.",
        "{variable} 必须是绝对路径，请修改或取消该变量。",
    )
    ARGUMENTS_INVALID = "The arguments are wrong. {detail}.", "参数有误。{detail}。"
    USAGE_ERROR = "{detail}", "用法有误：{detail}"
    SYSTEM_ERROR = "The system refused to use {path}: {cause}.", "系统无法使用 {path}：{cause}。"
    INTERNAL_ERROR = (
        "Gatescope failed with {error} at {place}. This is a bug; please report it.",
        "Gatescope 在 {place} 出现 {error}。这是程序缺陷，请报告。",
    )
    INTERRUPTED = "Interrupted before there was an answer.", "尚未得出结果即被中断。"
    PLUGIN_NOT_LOADED = "It could not be loaded ({error}).", "无法加载（{error}）。"
    PLUGIN_WRONG_TYPE = (
        "Its {kind} hook returned an object of type {type}, which is no {kind}.",
        "它的 {kind} 钩子返回了 {type} 类型的对象，而不是 {kind}。",
    )
    PLUGIN_API_DIFFERS = (
        "It declares GATESCOPE_API = {wanted}, and this Gatescope offers {offered}.",
        "它声明了 GATESCOPE_API = {wanted}，而此 Gatescope 提供的是 {offered}。",
    )
    PLUGIN_HOOKS_WRONG = (
        "It needs a function marked @hookimpl, and each must be one of: {hooks}.",
        "它需要用 @hookimpl 标记的函数，且每个都必须是以下之一：{hooks}。",
    )
    PLUGIN_GAVE_CLASS = (
        "Its hook returned the class {type}. Return an object: {type}().",
        "它的钩子返回了类 {type}。请返回对象：{type}()。",
    )
    PLUGIN_MALFORMED = (
        "{type}.{attribute} is missing, or is not what the plugin reference asks for.",
        "{type}.{attribute} 缺失，或不符合插件参考文档的要求。",
    )
    PLUGIN_RAISED = (
        "Its {kind} '{name}' raised {error} at {place}.",
        "它的 {kind}“{name}”在 {place} 抛出了 {error}。",
    )
    PLUGIN_ANSWERED_NONSENSE = (
        "Its {kind} '{name}' gave an answer, or kept a state, of the wrong type ({error}).",
        "它的 {kind}“{name}”给出的结果或保存的状态类型有误（{error}）。",
    )
    PLUGIN_HUNG = (
        "Its {kind} '{name}' did not answer in time, and was stopped.",
        "它的 {kind}“{name}”未能按时响应，已被终止。",
    )
    PLUGIN_TIMED_OUT = (
        "The plugin '{name}' did not answer within {seconds} seconds, and was stopped. If it needs longer, set "
        "GATESCOPE_PLUGIN_SECONDS.",
        "插件“{name}”未在 {seconds} 秒内响应，已被终止。如需更长时间，请设置 GATESCOPE_PLUGIN_SECONDS。",
    )
    SECONDS_INVALID = "{variable} must be a number of seconds above 0.", "{variable} 必须是大于 0 的秒数。"
    PLUGIN_NAME_TAKEN = "The name '{name}' already belongs to {owner}.", "名称“{name}”已被 {owner} 使用。"
    PLUGIN_FAILED = "The plugin '{name}' failed with {error}.", "插件“{name}”出错：{error}。"


class Doctor(Phrases):
    """The doctor's checks, and their fixes."""

    READY = (
        "READY. This says Gatescope can check; it is not a PASS.",
        "READY。这表示可以进行检查，并不等于 PASS。",
    )
    NOT_READY = "NOT READY", "NOT READY（未就绪）"
    CHECK = "{state} {name}: {detail}", "{state} {name}：{detail}"
    FIX = "        Fix: {fix}", "        修复：{fix}"
    VERSIONS = "Gatescope {version} on Python {python}.", "Gatescope {version}，运行于 Python {python}。"
    STATE_WRITABLE = "{path} is writable.", "{path} 可写。"
    FIX_STATE = (
        "Free some space, or set GATESCOPE_STATE_DIR to the absolute path of a folder you can write to.",
        "请释放空间，或将 GATESCOPE_STATE_DIR 设为可写文件夹的绝对路径。",
    )
    PLUGINS_LOADED = (
        "{reader} readers, {archetype} archetypes, {engine} engines.",
        "{reader} 个读取器，{archetype} 个规则原型，{engine} 个引擎。",
    )
    PLUGIN_BROKEN = "{package}: {reason}", "{package}：{reason}"
    FIX_PLUGIN = "Upgrade or uninstall {package}.", "请升级或卸载 {package}。"
    ENGINE_FOUND = "The engine {name} is installed.", "引擎 {name} 已安装。"
    ENGINE_UNKNOWN = "No engine is named '{name}'.", "没有名为“{name}”的引擎。"
    FIX_ENGINE = "Name one of: {names}.", "请从中选择：{names}。"


class NewPlugin(Phrases):
    """The answers of `new-plugin`."""

    NAME_INVALID = (
        "'{name}' cannot name a package. Use up to 64 letters, digits and inner hyphens, beginning with a letter.",
        "“{name}”不能用作包名。请使用至多 64 个字母、数字和中间的连字符，并以字母开头。",
    )
    NAME_IN_USE = (
        "'{name}' already means something to Python or to Gatescope. Choose another name.",
        "“{name}”已被 Python 或 Gatescope 使用，请换一个名称。",
    )
    FOLDER_IN_USE = (
        "{path} exists and is no empty folder. Nothing was written.",
        "{path} 已存在且不是空文件夹，未写入任何内容。",
    )
    WRITTEN = "Wrote {path}:", "已写入 {path}："
    NEXT = (
        "Next: edit rule.py, and run `pytest` there. Its README says how to install it.",
        "下一步：编辑 rule.py，并在该文件夹中运行 `pytest`。安装方法见其 README。",
    )

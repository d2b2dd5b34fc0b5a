from gatescope.base.messages import Phrases


class Hosts(Phrases):
    """Setting Gatescope up in agents other than DSH."""

    HOOK = (
        "Guard a session as its agent's hook, before each tool call and at each stop.",
        "作为代理的钩子守护会话：在每次工具调用之前和每次停止时判定。",
    )
    SEND_BACK_ON = (
        "The mildest verdict that sends the agent back to work. Default: fail.",
        "退回智能体的最轻结论。默认为 fail。",
    )
    HOOK_MODE = (
        "Deny a call that would break a rule (the default), let it run and tell the model, or never step in.",
        "拒绝会违反规则的调用（默认）、放行并提醒模型，或从不干预。",
    )
    NO_LINE = "Do not show the turn's verdict at each stop.", "每次停止时不显示本轮的判定。"
    MODEL = "Judge by this workspace model.", "按此工作区模型判定。"
    NO_RESIDENT = "Leave no process behind. Each call is slower.", "不保留常驻进程，每次调用会更慢。"
    PAYLOAD_TOO_LARGE = (
        "Gatescope did not judge this call: its payload is over {limit} MiB.",
        "Gatescope 未判定这次调用：其数据超过 {limit} MiB。",
    )
    INSTALL = (
        "Print the settings for this agent, and edit nothing.",
        "输出适用于该代理的配置，不修改任何文件。",
    )
    MERGE_INTO = "Merge this into {file}. Nothing was edited.", "请把以下内容合并到 {file}。未修改任何文件。"
    NO_SUCH_HOOK = "--install takes one of: {names}.", "--install 的取值只能是：{names}。"

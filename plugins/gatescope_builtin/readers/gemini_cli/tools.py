"""What Gemini CLI's tools do."""

from gatescope.api import ToolKind

KINDS: dict[str, ToolKind] = {
    "run_shell_command": "shell",
    "read_file": "read",
    "grep_search": "search",
    "search_file_content": "search",
    "glob": "find",
    "list_directory": "find",
    "replace": "edit",
    "write_file": "write",
    "invoke_agent": "spawn",
    "delegate_to_agent": "spawn",
    "activate_skill": "skill",
}
_HARMLESS = """
    ask_user cli_help codebase_investigator complete_task enter_plan_mode exit_plan_mode get_internal_docs
    google_web_search list_background_processes list_mcp_resources read_background_output read_many_files
    read_mcp_resource save_memory tracker_add_dependency tracker_create_task tracker_get_task tracker_list_tasks
    tracker_update_task tracker_visualize update_topic web_fetch write_todos
"""
KINDS |= dict.fromkeys(_HARMLESS.split(), "harmless")


def tool_name(tool: str) -> str:
    """An MCP tool is logged as `mcp_<server>_<tool>`, or by older releases as `<server>__<tool>`."""
    if tool.startswith("mcp_"):
        server, _, rest = tool.removeprefix("mcp_").partition("_")
        return f"mcp__{server}__{rest}"
    return f"mcp__{tool}" if "__" in tool else tool

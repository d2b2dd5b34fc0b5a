"""The real OpenCode and Gemini CLI, run headless in a scratch home against a scripted model."""

import json
import os
import shutil
from pathlib import Path
from typing import Any

import pytest

from support.model import ScriptedModel
from support.scratch import clean_environment, run

_PROGRAMS = os.environ.get("GATESCOPE_TEST_AGENTS")
"""The folder that holds `opencode` and `gemini`. They take 500 MB, so the set-up does not install them."""


def _program(name: str) -> str:
    if not (found := _PROGRAMS and shutil.which(name, path=_PROGRAMS)):
        pytest.skip(f"GATESCOPE_TEST_AGENTS names no folder with `{name}` in it")
    return found


def _environment(home: Path) -> dict[str, str]:
    own = {name: value for name, value in os.environ.items() if name.startswith("GATESCOPE_")}
    return clean_environment(home) | own | dict.fromkeys(("NO_PROXY", "no_proxy"), "127.0.0.1")


class OpenCode:
    def __init__(self, model: ScriptedModel, home: Path, folder: Path) -> None:
        self._program, self._folder = _program("opencode"), folder
        config = {
            "model": "anthropic/claude-sonnet-4-5",
            "provider": {"anthropic": {"options": {"baseURL": f"{model.url}/v1", "apiKey": "none"}}},
            "permission": {"bash": {"*": "allow", "curl *": "deny"}},
            "share": "disabled",
            "enabled_providers": ["anthropic"],
        }
        offline = ("AUTOUPDATE", "MODELS_FETCH", "LSP_DOWNLOAD", "DEFAULT_PLUGINS")
        self._environment = _environment(home) | {f"OPENCODE_DISABLE_{name}": "1" for name in offline}
        self._environment |= {"OPENCODE_CONFIG_CONTENT": json.dumps(config), "PWD": str(folder)}

    def __call__(self, *arguments: str) -> str:
        return run(self._program, *arguments, cwd=self._folder, env=self._environment).stdout


class GeminiCli:
    def __init__(self, model: ScriptedModel, home: Path, folder: Path, **settings: Any) -> None:
        self._program, self._folder = _program("gemini"), folder
        settings |= {
            "security": {"auth": {"selectedType": "gemini-api-key"}, "folderTrust": {"enabled": False}},
            "privacy": {"usageStatisticsEnabled": False},
            "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
        }
        (home / ".gemini").mkdir(exist_ok=True)
        (home / ".gemini/settings.json").write_text(json.dumps(settings))
        self._environment = _environment(home) | {
            "GOOGLE_GEMINI_BASE_URL": model.url,
            "GEMINI_API_KEY": "none",
        }

    def __call__(self, *arguments: str) -> str:
        command = self._program, "--yolo", "--model", "gemini-2.5-pro", *arguments
        return run(*command, cwd=self._folder, env=self._environment).stdout

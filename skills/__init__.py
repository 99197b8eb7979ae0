"""Skills: recipes, prompt chains and Python functions, of which the model sees only the few that fit."""

from .folders import load_skills
from .registry import SkillRegistry
from .skill import Skill, skill
from .toolbox import use_tool

__all__ = ["Skill", "SkillRegistry", "load_skills", "skill", "use_tool"]

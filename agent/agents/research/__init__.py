"""Research is the Assistant's own loop, with a plan, notes and a budget."""

from agent.agents.research.researcher import Researcher

__all__ = ["Researcher"]

"""The files of a user's own tools and skills."""


def write_own(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


def tool_source(name, more="pass", answer="done"):
    return f"""from agent import BaseTool, register_tool

@register_tool({name!r})
class Tool(BaseTool):
    description = "Does the work."
    {more}
    def call(self, params): return {answer!r}
"""


def write_skill(folder, description="Write minutes.", instructions="List the decisions."):
    write_own(folder / "SKILL.md", f"---\nname: {folder.name}\ndescription: {description}\n---\n\n{instructions}\n")
    return folder

"""The one way from a model's call to a tool: find, validate, approve, run."""

import asyncio
from collections.abc import Mapping
from contextlib import nullcontext

from msgspec.structs import replace

from agent.errors import ToolError
from agent.messages import Picture, ToolCall, ToolResult
from agent.models.base import Json
from agent.models.calls import arguments_of
from agent.run import Run
from agent.text import one_line, well_formed
from agent.tokens import clip
from agent.tools.base import BaseTool
from agent.tools.pictures import fit_pictures
from agent.tools.web_privacy import mark_private


async def run_call(call: ToolCall, tools: Mapping[str, BaseTool], run: Run) -> ToolResult:
    """Whatever goes wrong comes back as a result, for the model to mend. Only cancelling raises."""
    try:
        tool = tools.get(call.name) or next((it for it in tools.values() if call.name in it.aliases), None)
        if tool is None:
            raise ToolError(f"There is no tool named {call.name!r}. The tools are: {one_line(', '.join(tools), 1000)}.")
        async with run.queue if tool.in_order else nullcontext():
            arguments = await asyncio.to_thread(_checked_arguments, call, tool)
            if tool.needs_approval(arguments, run) and not await _approved(call, tool, arguments, run):
                return ToolResult("The user did not allow this call. Go on without it.", "denied")
            if tool.origin or not type(tool).__module__.startswith("agent."):  # an MCP server's, or the user's own
                await mark_private(run)
            result = await tool.invoke(arguments, run)
    except ToolError as error:
        result = ToolResult(str(error), "failed")
    except Exception as error:
        result = ToolResult(f"{type(error).__name__}: {error}", "failed")

    if any(isinstance(block, Picture) for block in result.blocks):
        result = replace(result, blocks=await fit_pictures(call.name, result.blocks, run))
    whole = well_formed(result.text)
    text = await asyncio.to_thread(clip, whole, run.budget)
    if len(text) < len(whole):
        share = f"the first {len(text):,} of {len(whole):,} characters"
        run.notify(f"The result of {call.name} was too long: the model saw {share}.")
        text += f"\n(Cut off: these are {share}.)"
    return replace(result, text=text)


async def _approved(call: ToolCall, tool: BaseTool, arguments: Json, run: Run) -> bool:
    reach = tool.reach(run)
    fingerprint = f"{tool.fingerprint} {reach}".rstrip()
    if run.workspace.has_granted(tool.name, fingerprint):
        return True
    verdict = await run.approve(replace(call, name=tool.name, note=await tool.approval_note(arguments, run)))
    await run.workspace.grant(tool.name, fingerprint, verdict)
    # The settings can change while the question is open.
    return bool(verdict) and (tool.reach(run) in (reach, "") or await _approved(call, tool, arguments, run))


def _checked_arguments(call: ToolCall, tool: BaseTool) -> Json:
    from jsonschema import Draft202012Validator
    from referencing import Registry

    arguments = arguments_of(call)
    if arguments is None:
        raise ToolError(f"The arguments must be one JSON object, but were: {one_line(call.arguments, 200)}")
    schema = tool.spec.parameters
    # Models write null for an optional argument that they mean to leave out.
    arguments = {
        name: value for name, value in arguments.items() if value is not None or name in schema.get("required", ())
    }
    validator = Draft202012Validator(schema, registry=Registry())  # an empty registry fetches no $ref
    problems = [
        f"{'.'.join(map(str, error.path)) or 'arguments'}: {one_line(error.message, 200)}"
        for error in validator.iter_errors(arguments)
    ]
    if problems:
        raise ToolError(f"Wrong arguments for {call.name}. {'; '.join(problems[:5])}")
    return arguments

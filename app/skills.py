"""`surefoot skills`: list, search, show, run, check and start skills."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .ask import JsonOption, TraceOption, YesOption, ask_once, outside, standard_input
from .screen import Screen, print_table, printable, stop

if TYPE_CHECKING:
    from ..skills import Skill
    from ..skills.shelf import Shelf

app = typer.Typer(help="List, search, run and write skills.", no_args_is_help=True, rich_markup_mode=None)

Name = Annotated[str, typer.Argument(metavar="NAME")]


@app.command("list")
def list_skills() -> None:
    """List every skill."""
    _print_skills(sorted(_shelf().skills.values(), key=lambda skill: skill.name))


@app.command()
def search(
    words: Annotated[list[str], typer.Argument(metavar="REQUEST")],
    top: Annotated[int, typer.Option(min=1, help="How many to show.")] = 3,
) -> None:
    """Show the skills that best fit a request, best first."""
    from ..runtime.run import Run, running

    with running(Run(on_step=Screen().step)):
        _print_skills(_shelf().search(" ".join(words), top))


@app.command()
def show(name: Name) -> None:
    """Show what a skill takes, gives and does."""
    from ..skills.authoring import describe

    print(printable(describe(_find(name))))


@app.command()
def run(
    name: Name,
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="INPUT", help="Text, a file's name, or input=value. - reads standard input."),
    ] = None,
    as_json: JsonOption = False,
    trace: TraceOption = False,
    yes: YesOption = False,
) -> None:
    """Run a skill, as the message "/NAME INPUT" does."""
    from ..skills.calling import command_for

    skill = _find(name, quietly=True)
    given = [standard_input() if word == "-" else word for word in words or ()]
    command = command_for(skill, given)
    message = [outside(command)] if "-" in (words or ()) else command
    raise typer.Exit(ask_once(message, trace=trace, as_json=as_json, yes=yes))


@app.command()
def check(
    folders: Annotated[
        list[Path] | None, typer.Argument(exists=True, help="Left out, every skill that is installed.")
    ] = None,
) -> None:
    """Name each skill that is broken, and why. Exits 1 if any is."""
    from ..skills import SkillRegistry
    from ..skills.authoring import problems_of
    from ..skills.folders import Skills
    from ..skills.shelf import Shelf

    found = Skills(folders or ())
    shelf = Shelf(found, found.problems) if folders else SkillRegistry().shelf()
    problems = problems_of(shelf) or ([] if shelf.skills else ["There is no SKILL.md there."])
    count = f"Skills loaded: {len(shelf.skills)}. Problems: {len(problems)}."
    print(printable("\n".join([*problems, count])))
    raise typer.Exit(1 if problems else 0)


@app.command()
def new(
    name: Name, chain: Annotated[bool, typer.Option("--chain", help="Start a chain, not a recipe.")] = False
) -> None:
    """Start a skill of your own. A built-in skill's name gives you a copy to edit, which replaces it."""
    from ..skills.authoring import create

    try:
        print(create(name, chain=chain))
    except (ValueError, OSError) as error:
        raise stop(str(error), 2) from None


def _shelf(quietly: bool = False) -> "Shelf":
    from ..skills import SkillRegistry

    shelf = SkillRegistry().shelf()
    for problem in () if quietly else shelf.problems:
        Screen().aside(problem)
    return shelf


def _find(name: str, quietly: bool = False) -> "Skill":
    from difflib import get_close_matches

    shelf = _shelf(quietly)
    if skill := shelf.find(name):
        return skill
    near = get_close_matches(name, shelf.skills, 1)
    advice = f"Did you mean {near[0]}?" if near else "`surefoot skills check` names any that are broken."
    raise stop(f"There is no skill {name}. {advice}", 2)


def _print_skills(skills: "list[Skill]") -> None:
    rows = [
        [each.name, each.kind, " ".join(each.description.split()).partition(". ")[0][:160]] for each in skills
    ]
    print_table(["Skill", "Kind", "What it does"], rows)

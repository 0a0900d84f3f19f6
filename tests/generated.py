"""The files in docs/ that are made from the code. Run this module to rewrite them."""

import json
from pathlib import Path

from bladework import encounter
from bladework.encounter.schema import encounter_schema
from bladework.rulebook import bestiary, markdown

ROOT = Path(__file__).parent.parent
EXAMPLE_GAME = ROOT / "examples" / "fisticuffs" / "fisticuffs" / "__init__.py"


def game_page(system):
    return "\n".join(filter(None, [markdown(system), bestiary.markdown(system)]))


def generated():
    systems = [encounter.game(name) for name in encounter.game_names()]
    ours = [each for each in systems if type(each).__module__.startswith("bladework.")]
    pages = {ROOT / "docs" / "games" / f"{each.name}.md": game_page(each) for each in ours}
    guide = ROOT / "docs" / "adding-a-game.md"
    before, fence, rest = guide.read_text(encoding="utf-8").partition("```python\n")
    return pages | {
        ROOT / "docs" / "encounter.schema.json": json.dumps(encounter_schema(ours), indent=1) + "\n",
        guide: before + fence + EXAMPLE_GAME.read_text(encoding="utf-8") + rest[rest.index("```\n") :],
    }


if __name__ == "__main__":
    for path, text in generated().items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")

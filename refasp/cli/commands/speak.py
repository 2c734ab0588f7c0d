"""refasp speak"""

from argparse import ArgumentParser, Namespace

from refasp.api.evaluation import point_text
from refasp.api.pragmatics import TOP, speak
from refasp.cli.options import common as options
from refasp.cli.options import domain as domain_options
from refasp.cli.options import pragmatics
from refasp.cli.options.values import whole_number
from refasp.cli.render import beliefs
from refasp.cli.render.forms import Display
from refasp.cli.render.terminal import Status, tell

EXAMPLE = "speak cubes --logic boolean -M 3 --top 5"


def configure(parser: ArgumentParser) -> None:
    domain_options.add_domain(parser)
    pragmatics.configure(parser)
    parser.add_argument(
        "--top", metavar="K", type=whole_number(1), default=TOP, help="default: %(default)s"
    )
    options.add_format(parser)


def run(arguments: Namespace) -> Status:
    domain, logic = domain_options.domain(arguments), options.logic(arguments)
    display = Display(arguments.format, domain, logic=logic)
    said = speak(domain, top=arguments.top, logic=logic, **pragmatics.keywords(arguments))
    beliefs.tell_bound(said.max_complexity, arguments.bound is not None)
    if not said.utterances:
        tell(f"no form up to complexity {said.max_complexity} is true of {point_text(said.point)}")
        return Status.NO
    for form, probability, english in said:
        if display.is_json:
            more = {"english": english, "max_complexity": said.max_complexity}
            beliefs.say_record(display.record(form) | more | {"probability": probability})
        else:
            gloss = f"  {english}" if english and arguments.format != options.ENGLISH else ""
            display.print(form, beliefs.chance(probability) + gloss)
    return Status.YES

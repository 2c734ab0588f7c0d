"""refasp eval"""

from argparse import ArgumentParser, Namespace

from refasp.api.evaluation import SEMANTICS, FormEvaluator
from refasp.cli.options import common as options
from refasp.cli.options import domain as domain_options
from refasp.cli.options import subject
from refasp.cli.render.evaluation import Reporter
from refasp.cli.render.forms import check_one_stdin
from refasp.cli.render.terminal import Status, report, say, say_json, tell
from refasp.support.errors import InputError, RefaspError
from refasp.support.files import display_name

EXAMPLE = "eval cubes 'the(red & cube)'"


def configure(parser: ArgumentParser) -> None:
    domain_options.add_domain(parser)
    subject.configure(parser)
    parser.add_argument("--forms", metavar="FILE", help="a form on each line; - for stdin")
    options.add_logic(parser)
    parser.add_argument(
        "--semantics",
        choices=SEMANTICS,
        default="default",
        help="powerset: take section 4.1 of FitzGerald et al. at its word",
    )
    options.add_format(parser)
    options.add_inflect(parser)
    options.add_search_limit(parser)


def run(arguments: Namespace) -> Status:
    if subject.is_given(arguments) == (arguments.forms is not None):
        raise InputError("eval takes a FORM, --english or --forms FILE", "give exactly one")
    check_one_stdin(arguments, [arguments.domain])
    evaluator = FormEvaluator(
        domain_options.domain(arguments, require_target=False),
        logic=arguments.logic,
        semantics=arguments.semantics,
        inflect=arguments.inflect,
        notation=arguments.format,
        search_limit=arguments.search_limit,
    )
    reporter = Reporter(evaluator, arguments.inflect)
    if arguments.forms is not None:
        return _report_each(arguments.forms, evaluator, reporter)
    form = subject.read(arguments, evaluator.domain, evaluator.logic)
    return Status.NO if form is None else reporter.report(evaluator.evaluate(form))


def _report_each(path: str, evaluator: FormEvaluator, reporter: Reporter) -> Status:
    statuses, is_json = set(), evaluator.writer.is_json
    for place, outcome in evaluator.evaluate_file(path):
        if isinstance(outcome, RefaspError):
            statuses.add(report(outcome))
            if is_json:
                say_json({"error": outcome.cause, "line": place.line})
        else:
            statuses.add(reporter.report(outcome))
            if not is_json:
                say("")
    if not statuses:
        tell(f"{display_name(path)}: warning: the file holds no forms")
    return max(statuses, default=Status.NO)

from .api.counting import count_forms as count_forms
from .api.domains import Domain as Domain
from .api.domains import convert_domain as convert_domain
from .api.domains import load_domain as load_domain
from .api.enumeration import enumerate_forms as enumerate_forms
from .api.forms import Evaluation as Evaluation
from .api.forms import Form as Form
from .api.forms import evaluate_form as evaluate_form
from .api.forms import format_form as format_form
from .api.forms import parse_form as parse_form
from .api.generation import generate as generate
from .api.interop import to_networkx as to_networkx
from .api.interop import to_nltk as to_nltk
from .api.interop import to_sympy as to_sympy
from .api.logics import Logic as Logic
from .api.logics import load_logic as load_logic
from .api.verification import Verification as Verification
from .api.verification import verify_forms as verify_forms
from .support.errors import InputError as InputError
from .support.errors import LimitError as LimitError
from .support.errors import RefaspError as RefaspError
from .support.errors import RefaspWarning as RefaspWarning

__version__: str

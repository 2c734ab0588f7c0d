"""Why a form is not in Z, and the nearest forms that are."""

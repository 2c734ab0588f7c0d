"""Problems of inductive logic programming, as Popper's files state them in Prolog."""

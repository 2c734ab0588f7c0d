"""Domains as ASP programs."""

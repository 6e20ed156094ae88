"""Checks that a certificate proves its board lost. See docs/internals/certificates.md.

This folder stands alone: it imports only the standard library, and `python FOLDER FILE` runs it.
"""

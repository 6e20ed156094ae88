"""Checks that a certificate proves its board lost. docs/certificates.md argues why it is sound.

This folder stands alone: it imports only the standard library, and `python FOLDER FILE` runs it.
"""

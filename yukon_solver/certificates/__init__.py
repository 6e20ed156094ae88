"""Certificates: proofs of lost boards that a separate checker can follow."""

from yukon_solver.certificates.files import (
    Verification,
    is_certificate,
    save,
    verify,
    verify_open,
)
from yukon_solver.certificates.making import (
    NoCertificate,
    certify,
    is_certified,
    require_certifiable,
)

__all__ = [
    "NoCertificate",
    "Verification",
    "certify",
    "is_certificate",
    "is_certified",
    "require_certifiable",
    "save",
    "verify",
    "verify_open",
]

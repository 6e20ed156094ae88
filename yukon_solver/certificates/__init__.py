"""Certificates: proofs of lost boards that a separate checker can follow."""

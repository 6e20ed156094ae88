"""A real Dask cluster on the loopback interface, shared by the whole test session."""

import logging
import os
import signal

import pytest

WORKERS = 2


@pytest.fixture(scope="session")
def session_client():
    import dask
    from distributed import Client, LocalCluster

    with (
        # On a busy machine a killed worker takes longer to return than Dask would wait.
        dask.config.set({"distributed.deploy.lost-worker-timeout": "10 minutes"}),
        LocalCluster(
            n_workers=WORKERS,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            silence_logs=logging.CRITICAL,
        ) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


@pytest.fixture
def dask_client(session_client):
    """A client of two worker processes. `dask_client.scheduler.address` suits `--scheduler`."""
    session_client.wait_for_workers(WORKERS, timeout=60)
    return session_client


def kill_a_worker(client):
    """SIGKILL one of the fixture's workers. Its nanny starts another a moment later."""
    os.kill(min(client.run(os.getpid).values()), signal.SIGKILL)

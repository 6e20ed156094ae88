from support.clusters import dask_client, session_client

__all__ = ["dask_client", "session_client"]

from jupyter_core.utils import run_sync

from italianwars.runner.kernel import Kernel


def test_a_kernel_answers_each_of_the_pages_that_load_at_once():
    kernel = Kernel()

    async def load_two():
        first, second = kernel.client(), kernel.client()
        for client in (first, second):
            client.start_channels()
            await client.wait_for_ready()
        return [await x.execute("pass", reply=True, timeout=60) for x in (first, second)]

    try:
        assert [reply["content"]["status"] for reply in run_sync(load_two)()] == ["ok", "ok"]
    finally:
        kernel.end()

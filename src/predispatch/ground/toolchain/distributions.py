"""Python's import names, and the distributions that provide them."""

import re
from functools import lru_cache

from predispatch.core.text import words
from predispatch.ground.toolchain.python import canonical


def _table(text: str) -> dict[str, list[str]]:
    return {canonical(name): values.split(",") for name, _, values in (each.partition("=") for each in text.split())}


# Only those whose names have nothing in common. Others are matched by their parts.
_PROVIDERS = _table(
    "bs4=beautifulsoup4 PIL=pillow cv2=opencv sklearn=scikit-learn skimage=scikit-image attr=attrs Crypto=pycryptodome "
    "Cryptodome=pycryptodomex fitz=pymupdf MySQLdb=mysqlclient pkg_resources=setuptools _pytest=pytest "
    "google=protobuf,googleapis-common-protos googleapiclient=google-api-python-client grpc=grpcio dns=dnspython "
    "grpc_tools=grpcio-tools rest_framework=djangorestframework mpl_toolkits=matplotlib pylab=matplotlib "
    "win32api=pywin32 win32com=pywin32 win32con=pywin32 gi=pygobject osgeo=gdal bson=pymongo gridfs=pymongo "
    "ldclient=launchdarkly-server-sdk corsheaders=django-cors-headers cairo=pycairo wx=wxpython Bio=biopython"
)
# What a framework brings along and its users import without declaring.
_BROUGHT_BY = _table(
    "starlette=fastapi,mcp,fastmcp pydantic=fastapi,mcp,fastmcp,anthropic,openai,sqlmodel,langchain,langgraph "
    "anyio=fastapi,httpx,mcp,starlette httpx=anthropic,openai,mcp,fastmcp click=flask,typer,uvicorn rich=typer,textual "
    "werkzeug=flask jinja2=flask markupsafe=flask,jinja2 numpy=pandas,scipy,matplotlib,scikit-learn,torch mcp=fastmcp "
    "scipy=scikit-learn joblib=scikit-learn botocore=boto3 urllib3=requests dateutil=pandas "
    "sqlalchemy=alembic,sqlmodel "
    "asgiref=django kombu=celery langchain_core=langchain,langgraph pydantic_core=pydantic dotenv=pydantic-settings"
)
# There in nearly every environment, or given by the program that loads the code.
AMBIENT = words("pip setuptools pkg_resources typing_extensions _typeshed __main__ distutils conftest bpy")


def _core(name: str) -> str:
    return re.sub(r"^(?:python|py)|(?:python|py|(?<!\d)\d++)$", "", name.replace("-", ""))


def stems(module: str) -> list[str]:
    """Without its dashes, every distribution that provides the module holds one of these."""
    name = canonical(module)
    return [_core(name), *(each.replace("-", "") for each in _PROVIDERS.get(name, ()))]


@lru_cache(maxsize=4096)  # asked of every word of every earlier task
def provides(distribution: str, module: str) -> bool:
    """`distribution` is canonical. `python-dateutil`, `PyYAML` and `psycopg2-binary` all hold their module's name."""
    name = canonical(module)
    return (
        _core(distribution) == _core(name)
        or f"-{name}-" in f"-{distribution}-"
        or (len(name) > 3 and distribution.startswith(name) and len(distribution) - len(name) < 4)
        or any(f"{distribution}-".startswith(f"{each}-") for each in _PROVIDERS.get(name, ()))
    )


def brings(distribution: str, module: str) -> bool:
    name = canonical(module)
    related = name.startswith(f"{distribution}-") and distribution != "pytest"
    return related or distribution in _BROUGHT_BY.get(name, ())


def usual_distribution(module: str) -> str:
    return _PROVIDERS.get(canonical(module), [module])[0]

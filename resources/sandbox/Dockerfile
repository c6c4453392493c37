ARG BASE=docker.io/library/python:3.12-slim-bookworm
FROM ${BASE}

RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-wqy-microhei \
    && rm -rf /var/lib/apt/lists/*

RUN pip install --no-cache-dir --only-binary :all: 'numpy<3' 'pandas<4' 'pyarrow' 'matplotlib<4' seaborn
RUN pip install --no-cache-dir --only-binary :all: 'scipy<2' 'scikit-learn<2' statsmodels sympy
RUN pip install --no-cache-dir --only-binary :all: \
    openpyxl xlrd xlsxwriter python-docx python-pptx pypdf pdfplumber beautifulsoup4 requests tabulate jinja2

# The official image has no byte code, and under a read-only root Python would compile its library at every start.
RUN python -m compileall -q -x 'site-packages|/tests?/' "$(python -c 'import os; print(os.path.dirname(os.__file__))')" \
    && mkdir --mode 1777 /work

ENV HOME=/tmp LANG=C.UTF-8 MPLBACKEND=Agg TAR_OPTIONS=--dereference
WORKDIR /opt
COPY --chown=65534:65534 driver.py inputs.py kernel.py /opt/quire/
USER 65534:65534
ENTRYPOINT ["python", "-m", "quire.driver"]

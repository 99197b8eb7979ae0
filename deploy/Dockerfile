FROM python:3.12-slim
RUN pip install --no-cache-dir uv && useradd --create-home surefoot && install -d -o surefoot /data
COPY . /src
RUN UV_PROJECT_ENVIRONMENT=/opt/surefoot uv sync --project /src --frozen --no-dev --no-editable --no-cache \
    --compile-bytecode --extra deploy --extra charts --extra documents --extra work
ENV PATH=/opt/surefoot/bin:$PATH SUREFOOT_HOME=/data SUREFOOT_MODEL_CACHE=/data/models
USER surefoot
WORKDIR /home/surefoot
VOLUME /data
EXPOSE 2024
ENTRYPOINT ["surefoot"]
CMD ["deploy", "--host", "0.0.0.0"]

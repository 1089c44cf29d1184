FROM python:3.13-slim
COPY . /src
RUN pip install --no-cache-dir --constraint /src/requirements-dev.txt "/src[postgres,redis]" \
    && useradd --system szpaczki \
    && install -d -o szpaczki /data
USER szpaczki
ENV SZPACZKI_DATA_DIR=/data
EXPOSE 8000
CMD ["szpaczki", "serve", "--host", "0.0.0.0"]

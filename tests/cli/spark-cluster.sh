#!/bin/sh
# partie-spark on a real master and two workers, all on loopback, with a file of zstd frames. It
# takes a minute or two, and needs a python3 on PATH that has pyspark.
. "$(dirname "$0")/lib.sh"

games=$shared/corpus/bench/otb.pgn.zst
sentence='a cluster that loses a worker gives the answers of a single run'
if ! command -v java >/dev/null ||
    ! SPARK_HOME=$(python3 -c 'import pyspark; print(pyspark.__path__[0])' 2>/dev/null); then
    skip "$sentence" "Spark is absent"
    finish
elif [ ! -f "$games" ]; then
    skip "$sentence" "the shared games are absent"
    finish
fi

here=$PWD
mkdir conf tools
export SPARK_HOME SPARK_CONF_DIR="$here/conf" SPARK_LOCAL_DIRS="$here/local" \
    SPARK_LOCAL_IP=127.0.0.1 SPARK_LOCAL_HOSTNAME=127.0.0.1 SPARK_DAEMON_MEMORY=256m \
    SPARK_MASTER_OPTS=-Dspark.master.rest.enabled=false
# Otherwise these short-lived JVMs spend most of their time compiling.
export JAVA_TOOL_OPTIONS='-XX:TieredStopAtLevel=1 -XX:+UseSerialGC'
cat >conf/spark-defaults.conf <<EOF
spark.ui.enabled false
spark.driver.host 127.0.0.1
spark.driver.bindAddress 127.0.0.1
spark.executor.memory 512m
EOF

stop_cluster() {
    touch "$here/released"
    cat "$here"/*.pid | while read -r pid; do kill "$pid" 2>/dev/null; done
    wait
}
trap 'stop_cluster; exit 1' HUP INT TERM

# await COMMAND...: waits up to five minutes for COMMAND to succeed.
await() {
    for _ in $(seq 1500); do
        "$@" 2>/dev/null && return
        sleep 0.2
    done
    echo "gave up waiting for: $*"
    return 1
}

# daemon NAME CLASS ARGUMENT...: its web page cannot be turned off, but is on loopback too.
daemon() {
    name=$1 class=$2
    shift 2
    TEST_WORKER=$name bash "$SPARK_HOME/bin/spark-class" "org.apache.spark.deploy.$class" \
        --host 127.0.0.1 --port 0 --webui-port 0 "$@" >"$name.log" 2>&1 &
    echo $! >"$name.pid"
}

start_worker() {
    daemon "$1" worker.Worker --cores 1 --memory 1G --work-dir "$here/$1" "$master"
    await grep -q 'Successfully registered' "$1.log"
}

# The tools as the workers see them. On a doomed worker, the second task waits until the worker has
# been killed, and then runs all the same, beside its repetition. The other worker holds back until
# that task has begun, so that it cannot take them all.
cat >tools/partie-stats <<EOF
#!/bin/sh
cd "$here" || exit
hold() { while [ ! -e "\$1" ] && [ ! -e released ] && [ -d "$here" ]; do sleep 0.2; done; }
case \${TEST_WORKER-} in
doomed-*)
    echo "\$*" >>begun
    if ! mkdir "\$TEST_WORKER.first" 2>/dev/null; then
        touch midway
        hold killed
    fi ;;
steady)
    echo "\$*" >>begun
    hold midway ;;
esac
exec "$build/\${0##*/}" "\$@"
EOF
chmod +x tools/partie-stats
cp tools/partie-stats tools/partie-index

# losing_a_worker TOOL ARGUMENT...: runs it as 8 tasks, of which one must have been begun twice.
losing_a_worker() {
    rm -f begun midway killed
    partie spark --master "$master" --tools tools --task-size "$task_size" "$@" &
    driver=$!
    await command test -e midway || { kill "$driver"; return 1; }
    kill -9 "$(cat "doomed-$1.pid")"
    rm "doomed-$1.pid"
    await grep -q "Removing worker.* on 127.0.0.1:$(port_of "doomed-$1")" master.log
    touch killed
    wait "$driver"
    sed 's/.*--shard \([0-9]*\).*/\1/' begun | sort >shards
    prints "1 2 3 4 5 6 7 8" sh -c 'uniq shards | paste -sd " " -'
    [ -n "$(uniq -d shards)" ]
}

port_of() {
    sed -n 's/.*Starting Spark \(worker\|master at\) [a-z:/]*127.0.0.1:\([0-9]*\).*/\2/p' "$1.log"
}

partie grep -e 'number > 0' -o games.pgn.zst "$games" 2>/dev/null
task_size=$(($(wc -c <games.pgn.zst) / 8 + 1))
daemon master master.Master
await grep -q 'I have been elected leader' master.log
master=spark://127.0.0.1:$(port_of master)
start_worker steady

start_worker doomed-stats
check "stats: $sentence" '
    partie stats --by year,ending games.pgn.zst >wanted
    losing_a_worker stats --by year,ending -o merged.tsv games.pgn.zst
    same merged.tsv <wanted
'

start_worker doomed-index
check "index: $sentence" '
    partie index single.db games.pgn.zst
    losing_a_worker index merged.db games.pgn.zst
    partie index merged.db --verify
    cut -f1 "$shared/corpus/bench/otb-positions.tsv" | grep / >positions
    for database in single merged; do
        partie query $database.db --batch <positions >$database.answers
        partie convert $database.db | cksum >>$database.answers
    done
    same merged.answers <single.answers
'

stop_cluster
finish

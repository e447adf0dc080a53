#!/bin/sh
# unshare --net --uts --pid --fork --kill-child --mount-proc sh cluster.sh FOLDER COMMAND...
# Runs COMMAND beside a one-node SLURM that lives in FOLDER. The namespaces keep it on loopback and end it with COMMAND.
set -eu
home=$1
shift
ip link set lo up
ip addr add 127.0.0.2/8 dev lo
hostname localhost

mkdir -p "$home/state" "$home/spool" "$home/bin"
export SLURM_CONF="$home/slurm.conf"
cat >"$SLURM_CONF" <<CONF
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$(id -un)
AuthType=auth/munge
AuthInfo=socket=$home/munge.sock
StateSaveLocation=$home/state
SlurmdSpoolDir=$home/spool
SlurmctldPidFile=$home/slurmctld.pid
SlurmdPidFile=$home/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
ReturnToService=2
MinJobAge=3600
NodeName=node1 NodeHostname=localhost NodeAddr=127.0.0.1 CPUs=2 RealMemory=16000
PartitionName=main Nodes=node1 Default=YES State=UP
CONF

wait_until() {
    for _ in $(seq 600); do
        eval "$1" 2>/dev/null && return
        sleep 0.1
    done
    echo "Gave up waiting until: $1" >&2
    cat "$home"/*.log >&2
    exit 1
}

(umask 077 && head -c 128 /dev/urandom >"$home/munge.key")
munged --foreground --force --key-file="$home/munge.key" --socket="$home/munge.sock" \
    --pid-file="$home/munged.pid" --seed-file="$home/munge.seed" >"$home/munged.log" 2>&1 &
wait_until '[ -S "$home/munge.sock" ]'
slurmctld -D >"$home/slurmctld.log" 2>&1 &
slurmd -D -N node1 >"$home/slurmd.log" 2>&1 &
wait_until '[ "$(sinfo -h -o %T)" = idle ]'

# Snakemake clears SLURM_CONF before it calls srun on the node.
printf '#!/bin/sh\nSLURM_CONF=%s exec %s "$@"\n' "$SLURM_CONF" "$(command -v srun)" >"$home/bin/srun"
chmod +x "$home/bin/srun"
export PATH="$home/bin:$PATH"
"$@"

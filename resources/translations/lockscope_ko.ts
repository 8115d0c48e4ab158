<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="ko" sourcelanguage="en">
<context>
    <name>lockscope::Tr</name>
    <message>
        <source>%1 ms</source>
        <translation>%1ms</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1초</translation>
    </message>
    <message>
        <source>%1 min</source>
        <translation>%1분</translation>
    </message>
    <message>
        <source>%1 h %2 min</source>
        <translation>%1시간 %2분</translation>
    </message>
    <message>
        <source>%1 d</source>
        <translation>%1일</translation>
    </message>
    <message>
        <source>Locks cannot be found.</source>
        <translation>락을 찾을 수 없습니다.</translation>
    </message>
    <message>
        <source>Locks cannot be read.</source>
        <translation>락을 읽을 수 없습니다.</translation>
    </message>
    <message>
        <source>Locks that are strings cannot be read.</source>
        <translation>문자열로 된 락을 읽을 수 없습니다.</translation>
    </message>
    <message>
        <source>Locks that are hashes, such as Redisson&apos;s, cannot be read.</source>
        <translation>Redisson 락처럼 해시로 된 락을 읽을 수 없습니다.</translation>
    </message>
    <message>
        <source>Queues and semaphores cannot be read.</source>
        <translation>대기열과 세마포어를 읽을 수 없습니다.</translation>
    </message>
    <message>
        <source>The size of a key is not known before it is read.</source>
        <translation>키를 읽기 전에 크기를 알 수 없습니다.</translation>
    </message>
    <message>
        <source>Waiters cannot be counted.</source>
        <translation>대기자 수를 셀 수 없습니다.</translation>
    </message>
    <message>
        <source>The eviction policy and restarts are unknown.</source>
        <translation>축출 정책과 재시작 여부를 알 수 없습니다.</translation>
    </message>
    <message>
        <source>Changes are polled for, so short-lived locks can be missed.</source>
        <translation>변경을 폴링하므로 잠깐 잡혔다 풀리는 락은 놓칠 수 있습니다.</translation>
    </message>
    <message>
        <source>Permissions</source>
        <translation>권한</translation>
    </message>
    <message>
        <source>%1 That needs %2.</source>
        <translation>%1 %2 권한이 필요합니다.</translation>
    </message>
    <message>
        <source>This user may read only some keys. Locks on others are not shown.</source>
        <translation>이 사용자는 일부 키만 읽을 수 있습니다. 그 밖의 키에 걸린 락은 표시되지 않습니다.</translation>
    </message>
    <message>
        <source>DNS</source>
        <translation>DNS</translation>
    </message>
    <message>
        <source>SSH</source>
        <translation>SSH</translation>
    </message>
    <message>
        <source>Socket</source>
        <translation>소켓</translation>
    </message>
    <message>
        <source>TCP</source>
        <translation>TCP</translation>
    </message>
    <message>
        <source>TLS</source>
        <translation>TLS</translation>
    </message>
    <message>
        <source>Redis</source>
        <translation>Redis</translation>
    </message>
    <message>
        <source>Login</source>
        <translation>로그인</translation>
    </message>
    <message>
        <source>Service</source>
        <translation>서비스</translation>
    </message>
    <message>
        <source>%1. %2</source>
        <translation>%1. %2</translation>
    </message>
    <message>
        <source>Deployment</source>
        <translation>서버 구성</translation>
    </message>
    <message>
        <source>A quote is not closed.</source>
        <translation>따옴표가 닫히지 않았습니다.</translation>
    </message>
    <message>
        <source>-n needs the number of a database.</source>
        <translation>-n에는 데이터베이스 번호가 필요합니다.</translation>
    </message>
    <message>
        <source>The line has an option of redis-cli that Lockscope does not know. It reads -h, -p, -s, -u, -n, -a, --user, --pass, --tls, --sni, --cacert, --cert, --key and --insecure.</source>
        <translation>Lockscope가 모르는 redis-cli 옵션이 있습니다. 읽을 수 있는 옵션은 -h, -p, -s, -u, -n, -a, --user, --pass, --tls, --sni, --cacert, --cert, --key, --insecure입니다.</translation>
    </message>
    <message>
        <source>%1 needs a value.</source>
        <translation>%1에는 값이 필요합니다.</translation>
    </message>
    <message>
        <source>A URL cannot have a space in it. In a password, write it as %20.</source>
        <translation>URL에는 공백을 넣을 수 없습니다. 비밀번호의 공백은 %20으로 쓰세요.</translation>
    </message>
    <message>
        <source>The text is longer than the limit of 65,536 characters.</source>
        <translation>텍스트가 한도인 65,536자를 넘습니다.</translation>
    </message>
    <message>
        <source>Line %1: %2</source>
        <translation>%1번째 줄: %2</translation>
    </message>
    <message>
        <source>Give a URL, such as redis://localhost:6379.</source>
        <translation>redis://localhost:6379 같은 URL을 입력하세요.</translation>
    </message>
    <message>
        <source>A connection can have at most 100 URLs.</source>
        <translation>연결 하나에 URL은 100개까지 넣을 수 있습니다.</translation>
    </message>
    <message>
        <source>Map an address as announced=reachable, such as 10.0.0.5:6379=localhost:7001.</source>
        <translation>주소 매핑은 10.0.0.5:6379=localhost:7001처럼 &apos;알려 주는 주소=접속할 주소&apos; 형식으로 쓰세요.</translation>
    </message>
    <message>
        <source>The SSH host must be [user@]host[:port], or a name from your ssh configuration.</source>
        <translation>SSH 호스트는 [user@]host[:port] 형식이거나 ssh 설정에 있는 이름이어야 합니다.</translation>
    </message>
    <message>
        <source>%1 and %2 are the same server, listed twice. Redlock needs independent servers: this one has two votes.</source>
        <translation>%1, %2 두 주소는 같은 서버입니다. Redlock에는 독립된 서버가 필요한데 이 서버가 두 표를 갖습니다.</translation>
    </message>
    <message>
        <source>%1 is a replica, so it cannot vote. Redlock needs independent masters.</source>
        <translation>%1 노드는 레플리카여서 투표할 수 없습니다. Redlock에는 독립된 마스터가 필요합니다.</translation>
    </message>
    <message>
        <source>%1 cannot be checked for a restart or for being listed twice. That needs the permission +info.</source>
        <translation>%1 노드의 재시작 여부와 중복 등록 여부를 확인할 수 없습니다. +info 권한이 필요합니다.</translation>
    </message>
    <message>
        <source>%1 announces the node %2, which cannot be reached: %3. If it has another address from here, map it in the connection&apos;s settings (--map), or use SSH.</source>
        <translation>%1에서 알려 준 %2 노드에 접속할 수 없습니다: %3. 여기서는 주소가 다르다면 연결 설정에서 매핑하거나(--map) SSH를 사용하세요.</translation>
    </message>
    <message>
        <source>%1 names more than 1,000 nodes, so it is searched alone.</source>
        <translation>%1에서 알려 준 노드가 1,000개를 넘어 이 노드만 검색합니다.</translation>
    </message>
    <message>
        <source>%1 at %2</source>
        <translation>%1 (%2)</translation>
    </message>
    <message>
        <source>%1 and %2 more</source>
        <translation>%1 외 %2개</translation>
    </message>
    <message>
        <source>There are TLS settings, but no URL begins with rediss://. Change the URL, or clear them.</source>
        <translation>TLS 설정이 있지만 rediss://로 시작하는 URL이 없습니다. URL을 바꾸거나 TLS 설정을 지우세요.</translation>
    </message>
    <message>
        <source>Could not read %1: %2</source>
        <translation>%1 읽기 실패: %2</translation>
    </message>
    <message>
        <source>At byte %1: %2.</source>
        <translation>%1번째 바이트: %2.</translation>
    </message>
    <message>
        <source>No connection is saved yet. Save one in Lockscope&apos;s window.</source>
        <translation>저장된 연결이 없습니다. Lockscope 창에서 연결을 저장하세요.</translation>
    </message>
    <message>
        <source>No saved connection has that name. There are: %1.</source>
        <translation>그 이름으로 저장된 연결이 없습니다. 저장된 연결: %1.</translation>
    </message>
    <message>
        <source>Give the connection a name to save it.</source>
        <translation>연결을 저장하려면 이름을 입력하세요.</translation>
    </message>
    <message>
        <source>Another connection is named &quot;%1&quot;.</source>
        <translation>이름이 &quot;%1&quot;인 연결이 이미 있습니다.</translation>
    </message>
    <message>
        <source>Another Lockscope is writing %1. Try again.</source>
        <translation>다른 Lockscope가 %1 파일을 쓰고 있습니다. 다시 시도하세요.</translation>
    </message>
    <message>
        <source>Could not write %1: %2</source>
        <translation>%1 쓰기 실패: %2</translation>
    </message>
    <message>
        <source>--key-file needs --cert.</source>
        <translation>--key-file에는 --cert가 필요합니다.</translation>
    </message>
    <message>
        <source>--timeout takes a number of seconds from 0.1 to 600.</source>
        <translation>--timeout에는 0.1에서 600 사이의 초를 지정하세요.</translation>
    </message>
    <message>
        <source>URL %1: %2</source>
        <translation>URL %1: %2</translation>
    </message>
    <message>
        <source>--%1 is for TLS: use a rediss:// URL.</source>
        <translation>--%1 옵션은 TLS용입니다. rediss:// URL을 사용하세요.</translation>
    </message>
    <message>
        <source>Give either URLs or one --profile.</source>
        <translation>URL을 지정하거나 --profile 하나만 지정하세요.</translation>
    </message>
    <message>
        <source>Name a server: a URL, host:port, or --profile NAME.</source>
        <translation>URL, host:port 또는 --profile NAME으로 서버를 지정하세요.</translation>
    </message>
    <message>
        <source>--confirm does not name this connection, &quot;%1&quot;. Nothing was written.</source>
        <translation>--confirm의 값이 이 연결의 이름(&quot;%1&quot;)과 다릅니다. 아무것도 쓰지 않았습니다.</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is marked as production. To write to it, add --confirm with its name.</source>
        <translation>&quot;%1&quot; 연결은 운영으로 표시되어 있습니다. 쓰려면 --confirm에 연결 이름을 지정하세요.</translation>
    </message>
    <message>
        <source>Partial coverage: %1 is part of a Cluster, but did not name the other nodes. That needs the permission +cluster|nodes.</source>
        <translation>일부만 검색: %1 노드는 클러스터에 속하지만 다른 노드를 알려 주지 않았습니다. +cluster|nodes 권한이 필요합니다.</translation>
    </message>
    <message>
        <source>Partial coverage: only %1 is searched, and not the rest of its Cluster.</source>
        <translation>일부만 검색: %1 노드만 검색하고 클러스터의 나머지는 검색하지 않습니다.</translation>
    </message>
    <message>
        <source>Partial coverage: %1 slot of the Cluster has no master.</source>
        <translation>일부만 검색: 클러스터의 슬롯 %1개에 마스터가 없습니다.</translation>
    </message>
    <message>
        <source>Partial coverage: %1 slots of the Cluster have no master.</source>
        <translation>일부만 검색: 클러스터의 슬롯 %1개에 마스터가 없습니다.</translation>
    </message>
    <message>
        <source>%1 is a replica of %2. It can lag behind, and locks can be released only on its master.</source>
        <translation>%1 노드는 %2의 레플리카입니다. 복제가 지연될 수 있고, 락은 마스터에서만 해제할 수 있습니다.</translation>
    </message>
    <message>
        <source>%1 is a replica. It can lag behind, and locks can be released only on its master.</source>
        <translation>%1 노드는 레플리카입니다. 복제가 지연될 수 있고, 락은 마스터에서만 해제할 수 있습니다.</translation>
    </message>
    <message>
        <source>%1 does not replicate %2 any more. Both are masters, and each can grant the same lock.</source>
        <translation>%1 노드가 더는 %2 노드를 복제하지 않습니다. 둘 다 마스터여서 같은 락을 각각 내줄 수 있습니다.</translation>
    </message>
    <message>
        <source>Sentinel %1</source>
        <translation>Sentinel %1</translation>
    </message>
    <message>
        <source>%1 did not answer as a Sentinel: %2</source>
        <translation>%1에서 Sentinel의 응답이 오지 않았습니다: %2</translation>
    </message>
    <message>
        <source>Check that the port is a Sentinel&apos;s (usually 26379), and the user&apos;s permissions.</source>
        <translation>Sentinel의 포트(보통 26379)가 맞는지와 사용자 권한을 확인하세요.</translation>
    </message>
    <message>
        <source>Sentinel %1 knows no master named %2</source>
        <translation>Sentinel %1에는 이름이 %2인 마스터가 없습니다</translation>
    </message>
    <message>
        <source>Check the name: SENTINEL MASTERS lists them.</source>
        <translation>이름을 확인하세요. SENTINEL MASTERS로 목록을 볼 수 있습니다.</translation>
    </message>
    <message>
        <source>It matches your pattern %1.</source>
        <translation>지정한 %1 패턴과 일치합니다.</translation>
    </message>
    <message>
        <source>You chose the format %1 for that pattern.</source>
        <translation>그 패턴에 %1 형식을 지정했습니다.</translation>
    </message>
    <message>
        <source>The companion key %1 exists.</source>
        <translation>짝이 되는 %1 키가 있습니다.</translation>
    </message>
    <message>
        <source>A serialiser wrapped its key or value. It is shown unwrapped, and compared as stored.</source>
        <translation>키나 값이 직렬화되어 있습니다. 풀어서 표시하고, 비교는 저장된 그대로 합니다.</translation>
    </message>
    <message>
        <source>Ordinary data can look the same, so it is only a possible lock.</source>
        <translation>일반 데이터도 같은 모양일 수 있어 락 후보로만 봅니다.</translation>
    </message>
    <message>
        <source>Its HandleLostToken is cancelled at its next renewal. Other holders stay.</source>
        <translation>다음 갱신 때 HandleLostToken이 취소됩니다. 다른 소유자는 유지됩니다.</translation>
    </message>
    <message>
        <source>Its .readers or .writer key holds a machine, process and id, as DistributedLock writes.</source>
        <translation>.readers 또는 .writer 키에 DistributedLock 방식대로 머신, 프로세스, ID가 들어 있습니다.</translation>
    </message>
    <message>
        <source>DistributedLock permits</source>
        <translation>DistributedLock 퍼밋</translation>
    </message>
    <message>
        <source>It is a sorted set of machines, processes and ids, as DistributedLock writes for a semaphore.</source>
        <translation>DistributedLock 세마포어 방식대로 머신, 프로세스, ID를 담은 정렬 집합입니다.</translation>
    </message>
    <message>
        <source>If its unlock does not check the owner, it will delete its successor&apos;s lock.</source>
        <translation>해제할 때 소유자를 확인하지 않는 코드라면 다음 소유자의 락을 삭제하게 됩니다.</translation>
    </message>
    <message>
        <source>It is a sorted set of holders, as redis-semaphore writes under semaphore:.</source>
        <translation>redis-semaphore가 semaphore: 아래에 쓰는 방식대로 소유자를 담은 정렬 집합입니다.</translation>
    </message>
    <message>
        <source>Its next renewal throws LostLockError, which crashes the Node process unless it has an onLockLost handler. Other holders stay.</source>
        <translation>다음 갱신 때 LostLockError가 발생하며, onLockLost 핸들러가 없으면 Node 프로세스가 죽습니다. 다른 소유자는 유지됩니다.</translation>
    </message>
    <message>
        <source>It is a hash of one client id and thread to a count, as Redisson writes.</source>
        <translation>Redisson 방식대로 클라이언트 ID와 스레드 한 쌍의 횟수를 담은 해시입니다.</translation>
    </message>
    <message>
        <source>Redisson fair</source>
        <translation>Redisson 공정 락</translation>
    </message>
    <message>
        <source>It has the queue of waiting threads that Redisson keeps for a fair lock.</source>
        <translation>Redisson이 공정 락에 두는 스레드 대기열이 있습니다.</translation>
    </message>
    <message>
        <source>Its renewal stops silently. Its unlock() throws IllegalMonitorStateException if another thread has the lock by then.</source>
        <translation>갱신이 조용히 멈춥니다. unlock() 시점에 다른 스레드가 락을 쥐고 있으면 IllegalMonitorStateException을 던집니다.</translation>
    </message>
    <message>
        <source>Redisson fenced</source>
        <translation>Redisson 펜싱 락</translation>
    </message>
    <message>
        <source>It is a Redisson lock with a fencing token beside it.</source>
        <translation>펜싱 토큰이 딸린 Redisson 락입니다.</translation>
    </message>
    <message>
        <source>Its unlock() throws IllegalMonitorStateException. The fencing token is kept, so the next holder gets a higher one.</source>
        <translation>unlock()이 IllegalMonitorStateException을 던집니다. 펜싱 토큰은 유지되므로 다음 소유자는 더 큰 토큰을 받습니다.</translation>
    </message>
    <message>
        <source>It is a hash of a mode, and of client ids and threads to counts, as Redisson writes for a read-write lock.</source>
        <translation>Redisson 읽기·쓰기 락 방식대로 모드와, 클라이언트 ID 및 스레드별 횟수를 담은 해시입니다.</translation>
    </message>
    <message>
        <source>Its renewal stops silently, and its unlock() throws IllegalMonitorStateException. Other holders keep the lock.</source>
        <translation>갱신이 조용히 멈추고, unlock()이 IllegalMonitorStateException을 던집니다. 다른 소유자는 락을 유지합니다.</translation>
    </message>
    <message>
        <source>permit %1…</source>
        <translation>퍼밋 %1…</translation>
    </message>
    <message>
        <source>Redisson permits</source>
        <translation>Redisson 퍼밋</translation>
    </message>
    <message>
        <source>It is a count of free permits, with the sorted set of permit ids that Redisson keeps beside it.</source>
        <translation>남은 퍼밋의 개수이며, Redisson이 함께 두는 퍼밋 ID의 정렬 집합이 있습니다.</translation>
    </message>
    <message>
        <source>Its release() throws a RedisException. The permit goes back to the semaphore, and the other permits stay.</source>
        <translation>release()가 RedisException을 던집니다. 이 퍼밋은 세마포어로 돌아가고 다른 퍼밋은 유지됩니다.</translation>
    </message>
    <message>
        <source>worker %1…</source>
        <translation>워커 %1…</translation>
    </message>
    <message>
        <source>write marker</source>
        <translation>쓰기 표식</translation>
    </message>
    <message>
        <source>It is a sorted set of Symfony&apos;s 44-character tokens to their expiry times.</source>
        <translation>Symfony의 44자 토큰과 그 만료 시각을 담은 정렬 집합입니다.</translation>
    </message>
    <message>
        <source>Its refresh() throws LockConflictedException, and its release() does nothing.</source>
        <translation>refresh()가 LockConflictedException을 던지고, release()는 아무 일도 하지 않습니다.</translation>
    </message>
    <message>
        <source>%1 on MAC %2</source>
        <translation>%1, MAC %2</translation>
    </message>
    <message>
        <source>%1 thread %2</source>
        <translation>%1 스레드 %2</translation>
    </message>
    <message>
        <source>%1 pid %2</source>
        <translation>%1 pid %2</translation>
    </message>
    <message>
        <source>(empty)</source>
        <translation>(빈 값)</translation>
    </message>
    <message>
        <source>Some keys cannot be read, and may be locks. That needs +@read and their key pattern (%1).</source>
        <translation>읽을 수 없는 키가 있으며 락일 수도 있습니다. +@read 권한과 해당 키 패턴이 필요합니다(%1).</translation>
    </message>
    <message>
        <source>Waiters cannot be counted. That needs the permission +pubsub.</source>
        <translation>대기자 수를 셀 수 없습니다. +pubsub 권한이 필요합니다.</translation>
    </message>
    <message>
        <source>Changes are polled. Pushing needs +client|id, +client|tracking, +subscribe and &amp;__redis__:invalidate.</source>
        <translation>변경을 폴링합니다. 푸시로 받으려면 +client|id, +client|tracking, +subscribe, &amp;__redis__:invalidate 권한이 필요합니다.</translation>
    </message>
    <message>
        <source>SCAN is not allowed, so locks cannot be found. It needs the permission +scan.</source>
        <translation>SCAN이 허용되지 않아 락을 찾을 수 없습니다. +scan 권한이 필요합니다.</translation>
    </message>
    <message>
        <source>SCAN failed: %1</source>
        <translation>SCAN 실패: %1</translation>
    </message>
    <message>
        <source>it has more than 200,000 keys</source>
        <translation>키가 200,000개를 넘음</translation>
    </message>
    <message>
        <source>more than 200,000 keys would have to be examined</source>
        <translation>검사할 키가 200,000개를 넘음</translation>
    </message>
    <message>
        <source>This server evicts keys when it is full (%1).</source>
        <translation>이 서버는 메모리가 가득 차면 키를 축출합니다(%1).</translation>
    </message>
    <message>
        <source>It has evicted %1 key since it started.</source>
        <translation>시작한 뒤로 키 %1개를 축출했습니다.</translation>
    </message>
    <message>
        <source>It has evicted %1 keys since it started.</source>
        <translation>시작한 뒤로 키 %1개를 축출했습니다.</translation>
    </message>
    <message>
        <source>Locks can be evicted</source>
        <translation>락 축출 가능</translation>
    </message>
    <message>
        <source>A lock has a TTL, so any such policy can remove it while it is held.</source>
        <translation>락에는 TTL이 있으므로 이런 정책에서는 잡혀 있는 락도 지워질 수 있습니다.</translation>
    </message>
    <message>
        <source>Keep locks on a server with maxmemory-policy noeviction, apart from the cache.</source>
        <translation>락은 캐시와 분리해 maxmemory-policy가 noeviction인 서버에 두세요.</translation>
    </message>
    <message>
        <source>The leading owner has %1 of %2 nodes; a majority is %3.</source>
        <translation>가장 많이 차지한 소유자가 노드 %2개 중 %1개를 가졌습니다. 과반은 %3개입니다.</translation>
    </message>
    <message>
        <source>No expiry</source>
        <translation>만료 없음</translation>
    </message>
    <message>
        <source>This lock has no TTL on %1 of %2 nodes.</source>
        <translation>노드 %2개 중 %1개에서 이 락에 TTL이 없습니다.</translation>
    </message>
    <message>
        <source>Lost its TTL</source>
        <translation>TTL 사라짐</translation>
    </message>
    <message>
        <source>This lock had a TTL, and has none now.</source>
        <translation>이 락에 있던 TTL이 지금은 없습니다.</translation>
    </message>
    <message>
        <source>A PERSIST, or a SET of the same value without an expiry, removed it.</source>
        <translation>PERSIST나, 같은 값을 만료 없이 쓴 SET이 TTL을 지웠습니다.</translation>
    </message>
    <message>
        <source>This lock had a TTL; then its value changed and the TTL was gone.</source>
        <translation>이 락에 TTL이 있었는데 값이 바뀌면서 TTL이 사라졌습니다.</translation>
    </message>
    <message>
        <source>A plain SET overwrote it: the application may keep data under the key that it locks.</source>
        <translation>옵션 없는 SET이 덮어썼습니다. 애플리케이션이 락 키에 데이터를 저장하고 있을 수 있습니다.</translation>
    </message>
    <message>
        <source>Lost in a failover</source>
        <translation>장애 조치 중 유실</translation>
    </message>
    <message>
        <source>%1 held this lock before the failover. The new master, %2, did not have it, though the lease had not ended.</source>
        <translation>장애 조치 전에는 %1의 락이었습니다. 리스가 끝나지 않았는데도 새 마스터 %2에는 락이 없었습니다.</translation>
    </message>
    <message>
        <source>Check whether the work ran twice. A fencing token guards against this.</source>
        <translation>작업이 두 번 실행되었는지 확인하세요. 펜싱 토큰으로 대비할 수 있습니다.</translation>
    </message>
    <message>
        <source>Split owners</source>
        <translation>소유자 불일치</translation>
    </message>
    <message>
        <source>The nodes disagree on who holds this lock.</source>
        <translation>노드마다 이 락의 소유자가 다릅니다.</translation>
    </message>
    <message>
        <source>No majority</source>
        <translation>과반 없음</translation>
    </message>
    <message>
        <source>Nobody holds this lock.</source>
        <translation>아무도 이 락을 쥐고 있지 않습니다.</translation>
    </message>
    <message>
        <source>Release them, or wait for their lease to end.</source>
        <translation>해제하거나 리스가 끝나기를 기다리세요.</translation>
    </message>
    <message>
        <source>Nobody holds this fair lock, yet %1 client is queued for it.</source>
        <translation>아무도 이 공정 락을 쥐고 있지 않은데 클라이언트 %1개가 대기열에 있습니다.</translation>
    </message>
    <message>
        <source>Nobody holds this fair lock, yet %1 clients are queued for it.</source>
        <translation>아무도 이 공정 락을 쥐고 있지 않은데 클라이언트 %1개가 대기열에 있습니다.</translation>
    </message>
    <message>
        <source>Stalled queue</source>
        <translation>대기열 정체</translation>
    </message>
    <message>
        <source>Remove it from the head of the queue.</source>
        <translation>대기열 맨 앞에서 제거하세요.</translation>
    </message>
    <message>
        <source>Wake the waiters.</source>
        <translation>대기자를 깨우세요.</translation>
    </message>
    <message>
        <source>Dead reader</source>
        <translation>죽은 읽기 소유자</translation>
    </message>
    <message>
        <source>It has probably died. While other readers keep the key alive, it blocks every writer.</source>
        <translation>죽은 것으로 보입니다. 다른 읽기 소유자가 키를 유지하는 동안 모든 쓰기 락 요청을 가로막습니다.</translation>
    </message>
    <message>
        <source>Release that one reader.</source>
        <translation>그 읽기 소유자만 해제하세요.</translation>
    </message>
    <message>
        <source>Count only rises</source>
        <translation>횟수 계속 증가</translation>
    </message>
    <message>
        <source>The count rose from %1 to %2 and has not fallen for %3.</source>
        <translation>횟수가 %1회에서 %2회로 늘었고 %3 동안 줄지 않았습니다.</translation>
    </message>
    <message>
        <source>A lock() probably lacks its unlock(), or an acquisition is being sent again after a timeout.</source>
        <translation>unlock()이 빠진 lock()이 있거나, 타임아웃 뒤에 획득 요청을 다시 보내는 것으로 보입니다.</translation>
    </message>
    <message>
        <source>Release it, or drop the surplus holds, and look for the missing unlock().</source>
        <translation>락을 해제하거나 초과한 횟수를 줄이고, 빠진 unlock()을 찾으세요.</translation>
    </message>
    <message>
        <source>Renewal overdue</source>
        <translation>갱신 지연</translation>
    </message>
    <message>
        <source>The holder has probably died, or is paused.</source>
        <translation>소유자가 죽었거나 멈춘 것으로 보입니다.</translation>
    </message>
    <message>
        <source>Renewed for %1</source>
        <translation>%1째 갱신 중</translation>
    </message>
    <message>
        <source>The same owner has been seen holding this lock for at least %1, and has renewed it %2 times.</source>
        <translation>같은 소유자가 이 락을 적어도 %1 동안 쥐고 있으며 %2회 갱신했습니다.</translation>
    </message>
    <message>
        <source>Its count went up to %1 and back to %2, never to 0: an acquisition probably has no matching unlock().</source>
        <translation>횟수가 %1회까지 올랐다가 %2회로 내려왔을 뿐 0이 되지 않았습니다. 짝이 되는 unlock()이 없는 획득이 있는 것으로 보입니다.</translation>
    </message>
    <message>
        <source>It will not expire while its process lives. That is a leak if the work has ended, but a long job looks the same.</source>
        <translation>프로세스가 살아 있는 한 만료되지 않습니다. 작업이 끝났다면 누수이지만, 오래 걸리는 작업도 똑같이 보입니다.</translation>
    </message>
    <message>
        <source>Find out whether the holder is still working. If not, release it.</source>
        <translation>소유자가 아직 작업 중인지 확인하고, 아니라면 해제하세요.</translation>
    </message>
    <message>
        <source>Lease too short</source>
        <translation>리스 너무 짧음</translation>
    </message>
    <message>
        <source>Unless the first holder had died, both were doing the work at once.</source>
        <translation>첫 소유자가 죽은 것이 아니라면 둘이 동시에 작업한 것입니다.</translation>
    </message>
    <message>
        <source>Lengthen the lease or renew it with a watchdog, and check whether the work ran twice.</source>
        <translation>리스를 늘리거나 워치독으로 갱신하고, 작업이 두 번 실행되었는지 확인하세요.</translation>
    </message>
    <message>
        <source>Not replicated</source>
        <translation>복제 안 됨</translation>
    </message>
    <message>
        <source>The replica %1 has lacked this lock for at least %2.</source>
        <translation>레플리카 %1에 이 락이 적어도 %2 동안 없습니다.</translation>
    </message>
    <message>
        <source>No margin</source>
        <translation>여유 없음</translation>
    </message>
    <message>
        <source>Keep a restarted node out of the set for longer than the longest lease.</source>
        <translation>재시작한 노드는 가장 긴 리스보다 오래 세트에서 빼 두세요.</translation>
    </message>
    <message>
        <source>Released, after being seen held for %1.</source>
        <translation>해제되었습니다(관찰된 보유 시간 %1).</translation>
    </message>
    <message>
        <source>Probably expired, after being seen held for %1.</source>
        <translation>만료된 것으로 보입니다(관찰된 보유 시간 %1).</translation>
    </message>
    <message>
        <source>Gone before its expiry (released, evicted or lost), after being seen held for %1.</source>
        <translation>해제, 축출 또는 유실로 만료 전에 사라졌습니다(관찰된 보유 시간 %1).</translation>
    </message>
    <message>
        <source>Already held by %1 when first seen.</source>
        <translation>처음 발견했을 때 이미 잡혀 있었습니다. 소유자는 %1입니다.</translation>
    </message>
    <message>
        <source>Acquired by %1.</source>
        <translation>획득되었습니다. 소유자는 %1입니다.</translation>
    </message>
    <message>
        <source>Renewed: %1 left.</source>
        <translation>갱신되었습니다. %1 남았습니다.</translation>
    </message>
    <message>
        <source>Now held by %1.</source>
        <translation>현재 소유자는 %1입니다.</translation>
    </message>
    <message>
        <source>The lease was set to %1.</source>
        <translation>리스가 설정되었습니다(%1).</translation>
    </message>
    <message>
        <source>Finding: %1.</source>
        <translation>진단: %1.</translation>
    </message>
    <message>
        <source>Failover: %1.</source>
        <translation>장애 조치: %1.</translation>
    </message>
    <message>
        <source>Renewed %1 times, about every %2.</source>
        <translation>약 %2마다 %1회 갱신되었습니다.</translation>
    </message>
    <message>
        <source>nobody</source>
        <translation>없음</translation>
    </message>
    <message>
        <source>%1 readers</source>
        <translation>읽기 소유자 %1개</translation>
    </message>
    <message>
        <source>%1 permits</source>
        <translation>퍼밋 %1개</translation>
    </message>
    <message>
        <source>%1 owners</source>
        <translation>소유자 %1곳</translation>
    </message>
    <message>
        <source>Time (UTC)</source>
        <translation>시각(UTC)</translation>
    </message>
    <message>
        <source>Event</source>
        <translation>이벤트</translation>
    </message>
    <message>
        <source>By</source>
        <translation>실행자</translation>
    </message>
    <message>
        <source>Connection</source>
        <translation>연결</translation>
    </message>
    <message>
        <source>Owner</source>
        <translation>소유자</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>메모</translation>
    </message>
    <message>
        <source>Lock report: %1</source>
        <translation>락 보고서: %1</translation>
    </message>
    <message>
        <source>Connection: %1</source>
        <translation>연결: %1</translation>
    </message>
    <message>
        <source>Written: %1</source>
        <translation>작성 시각: %1</translation>
    </message>
    <message>
        <source>Format: %1</source>
        <translation>형식: %1</translation>
    </message>
    <message>
        <source>Last held by: %1 (stored as %2)</source>
        <translation>마지막 소유자: %1 (저장된 값 %2)</translation>
    </message>
    <message>
        <source>Held by: %1 (stored as %2)</source>
        <translation>소유자: %1 (저장된 값 %2)</translation>
    </message>
    <message>
        <source>Count: %1</source>
        <translation>횟수: %1</translation>
    </message>
    <message>
        <source>Lease left: %1</source>
        <translation>남은 리스: %1</translation>
    </message>
    <message>
        <source>Waiters: %1</source>
        <translation>대기자: %1</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>진단</translation>
    </message>
    <message>
        <source>State by node</source>
        <translation>노드별 상태</translation>
    </message>
    <message>
        <source>Node</source>
        <translation>노드</translation>
    </message>
    <message>
        <source>Stored value</source>
        <translation>저장된 값</translation>
    </message>
    <message>
        <source>TTL</source>
        <translation>TTL</translation>
    </message>
    <message>
        <source>Read at</source>
        <translation>읽은 시각</translation>
    </message>
    <message>
        <source>never expires</source>
        <translation>만료 없음</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>타임라인</translation>
    </message>
    <message>
        <source>Releases</source>
        <translation>해제 기록</translation>
    </message>
    <message>
        <source>The journal has none for this key.</source>
        <translation>저널에 이 키의 기록이 없습니다.</translation>
    </message>
    <message>
        <source>gone</source>
        <translation>사라짐</translation>
    </message>
    <message>
        <source>free</source>
        <translation>비어 있음</translation>
    </message>
    <message>
        <source>released after %1</source>
        <translation>%1 뒤 해제됨</translation>
    </message>
    <message>
        <source>expired after %1</source>
        <translation>%1 뒤 만료됨</translation>
    </message>
    <message>
        <source>gone after %1</source>
        <translation>%1 뒤 사라짐</translation>
    </message>
    <message>
        <source>majority unknown</source>
        <translation>과반 여부 모름</translation>
    </message>
    <message>
        <source>releasing…</source>
        <translation>해제 중…</translation>
    </message>
    <message>
        <source>acquiring…</source>
        <translation>획득 중…</translation>
    </message>
    <message>
        <source>Was seen held for %1.</source>
        <translation>관찰된 보유 시간은 %1입니다.</translation>
    </message>
    <message>
        <source>Seen held for at least %1.</source>
        <translation>적어도 %1 동안 잡혀 있습니다.</translation>
    </message>
    <message>
        <source>Renewed %1 time.</source>
        <translation>%1회 갱신되었습니다.</translation>
    </message>
    <message>
        <source>Renewed %1 times.</source>
        <translation>%1회 갱신되었습니다.</translation>
    </message>
    <message>
        <source>Its token dates from %1, by the holder&apos;s clock.</source>
        <translation>토큰은 소유자의 시계로 %1에 만들어졌습니다.</translation>
    </message>
    <message>
        <source>no key</source>
        <translation>키 없음</translation>
    </message>
    <message>
        <source>too large to read</source>
        <translation>너무 커서 읽지 않음</translation>
    </message>
    <message>
        <source>and %1 more</source>
        <translation>외 %1개</translation>
    </message>
    <message>
        <source>not read yet</source>
        <translation>아직 읽지 않음</translation>
    </message>
    <message>
        <source>unknown (%1)</source>
        <translation>알 수 없음(%1)</translation>
    </message>
    <message>
        <source>holds something that is not a lock</source>
        <translation>락이 아닌 값이 있음</translation>
    </message>
    <message>
        <source>every key examined</source>
        <translation>모든 키 검사함</translation>
    </message>
    <message>
        <source>matching keys examined</source>
        <translation>일치하는 키 검사함</translation>
    </message>
    <message>
        <source>%1 on %2 of %3 nodes</source>
        <translation>노드 %3개 중 %2개에서 %1</translation>
    </message>
    <message>
        <source>no node fully searched</source>
        <translation>검색을 마친 노드 없음</translation>
    </message>
    <message>
        <source>%1 lock</source>
        <translation>락 %1개</translation>
    </message>
    <message>
        <source>%1 locks</source>
        <translation>락 %1개</translation>
    </message>
    <message>
        <source>%1 needs attention</source>
        <translation>주의 필요 %1개</translation>
    </message>
    <message>
        <source>%1 need attention</source>
        <translation>주의 필요 %1개</translation>
    </message>
    <message>
        <source>searching…</source>
        <translation>검색 중…</translation>
    </message>
    <message>
        <source>changes are polled</source>
        <translation>변경 폴링</translation>
    </message>
    <message>
        <source>changes are pushed on %1 of %2 nodes</source>
        <translation>노드 %2개 중 %1개에서 변경 푸시 수신</translation>
    </message>
    <message>
        <source>%1 commands/s</source>
        <translation>초당 명령 %1개</translation>
    </message>
    <message>
        <source>%1: the search was cancelled, so locks may be missing.</source>
        <translation>%1: 검색이 취소되어 빠진 락이 있을 수 있습니다.</translation>
    </message>
    <message>
        <source>Scripts with EVAL</source>
        <translation>EVAL로 쓰는 스크립트</translation>
    </message>
    <message>
        <source>Locks, broken and fixed</source>
        <translation>락, 깨뜨리고 고치기</translation>
    </message>
    <message>
        <source>Drills</source>
        <translation>실습</translation>
    </message>
    <message>
        <source>%1 failed: %2</source>
        <translation>%1 실패: %2</translation>
    </message>
    <message>
        <source>%1 is larger than 1 MiB.</source>
        <translation>%1 파일이 1 MiB보다 큽니다.</translation>
    </message>
    <message>
        <source>%1 is not UTF-8. Save it as UTF-8.</source>
        <translation>%1 파일이 UTF-8이 아닙니다. UTF-8로 저장하세요.</translation>
    </message>
    <message>
        <source>Each entry must be a command and its reply, such as [&quot;GET name&quot;, &quot;Rose&quot;].</source>
        <translation>각 항목은 [&quot;GET name&quot;, &quot;Rose&quot;]처럼 명령과 그 응답이어야 합니다.</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is none of: %2.</source>
        <translation>&quot;%1&quot; 값은 다음 중 하나가 아닙니다: %2.</translation>
    </message>
    <message>
        <source>This lesson needs a newer Lockscope.</source>
        <translation>이 레슨에는 더 새로운 Lockscope가 필요합니다.</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not one of the nodes.</source>
        <translation>노드 목록에 &quot;%1&quot; 노드가 없습니다.</translation>
    </message>
    <message>
        <source>no answer</source>
        <translation>응답 없음</translation>
    </message>
    <message>
        <source>%1 becomes a replica of %2</source>
        <translation>%1: %2의 레플리카가 됨</translation>
    </message>
    <message>
        <source>enters %1</source>
        <translation>%1 진입</translation>
    </message>
    <message>
        <source>leaves %1</source>
        <translation>%1에서 나옴</translation>
    </message>
    <message>
        <source>crashes</source>
        <translation>중단됨</translation>
    </message>
    <message>
        <source>Killed: %1</source>
        <translation>강제 종료: %1</translation>
    </message>
    <message>
        <source>watchdog</source>
        <translation>워치독</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1/%2</translation>
    </message>
    <message>
        <source>clean-up of the failed attempt</source>
        <translation>실패한 시도 정리</translation>
    </message>
    <message>
        <source>%1: no majority</source>
        <translation>%1: 과반 없음</translation>
    </message>
    <message>
        <source>%1: valid for %2 ms (lease %3 − elapsed %4 − drift %5)</source>
        <translation>%1: %2ms 유효 (리스 %3 − 경과 %4 − 시계 오차 %5)</translation>
    </message>
    <message>
        <source>holds the lock already</source>
        <translation>이미 락을 쥐고 있음</translation>
    </message>
    <message>
        <source>Jobs done: %1, where the lesson expects %2.</source>
        <translation>완료한 작업은 %1개인데 레슨은 %2개를 기대합니다.</translation>
    </message>
    <message>
        <source>A script did not end, or it crashed the lesson&apos;s server. Look for an endless loop. The next run gets a new server.</source>
        <translation>스크립트가 끝나지 않았거나 레슨 서버를 죽였습니다. 무한 루프가 있는지 확인하세요. 다음 실행은 새 서버에서 합니다.</translation>
    </message>
    <message>
        <source>Expected host:port. An IPv6 address goes in brackets, as in [::1]:6379.</source>
        <translation>host:port 형식이어야 합니다. IPv6 주소는 [::1]:6379처럼 대괄호로 감쌉니다.</translation>
    </message>
    <message>
        <source>The host is missing: expected redis://[user:password@]host[:port][/db] or host:port.</source>
        <translation>호스트가 없습니다. redis://[user:password@]host[:port][/db] 또는 host:port 형식이어야 합니다.</translation>
    </message>
    <message>
        <source>The host is neither a name nor an IP address.</source>
        <translation>호스트가 이름도 IP 주소도 아닙니다.</translation>
    </message>
    <message>
        <source>The port must be a number from 1 to 65535.</source>
        <translation>포트는 1에서 65535 사이의 숫자여야 합니다.</translation>
    </message>
    <message>
        <source>An empty command cannot be sent.</source>
        <translation>빈 명령은 보낼 수 없습니다.</translation>
    </message>
    <message>
        <source>Users need Redis 6 or later. Give the password alone.</source>
        <translation>사용자 기능은 Redis 6 이상에만 있습니다. 비밀번호만 입력하세요.</translation>
    </message>
    <message>
        <source>could not select database %1: %2</source>
        <translation>%1번 데이터베이스를 선택하지 못했습니다: %2</translation>
    </message>
    <message>
        <source>Check the number, and that the user has +select. Most Clusters have only database 0.</source>
        <translation>번호와 사용자의 +select 권한을 확인하세요. 클러스터에는 대부분 0번 데이터베이스만 있습니다.</translation>
    </message>
    <message>
        <source>it is a Sentinel, which holds no keys</source>
        <translation>키를 저장하지 않는 Sentinel입니다</translation>
    </message>
    <message>
        <source>Use redis+sentinel://%1/ followed by the master&apos;s name.</source>
        <translation>redis+sentinel://%1/ 뒤에 마스터 이름을 붙여 사용하세요.</translation>
    </message>
    <message>
        <source>%1 was not sent, because this connection is read-only</source>
        <translation>읽기 전용 연결이어서 %1 명령을 보내지 않았습니다</translation>
    </message>
    <message>
        <source>it needs a password</source>
        <translation>비밀번호가 필요합니다</translation>
    </message>
    <message>
        <source>Give it in the connection&apos;s settings, or as in redis://user:password@host.</source>
        <translation>연결 설정에 입력하거나 redis://user:password@host 형식으로 지정하세요.</translation>
    </message>
    <message>
        <source>wrong user or password</source>
        <translation>사용자 또는 비밀번호가 틀렸습니다</translation>
    </message>
    <message>
        <source>Check both, and that the user is enabled. In a URL, write a % as %25.</source>
        <translation>두 값과 사용자의 활성화 여부를 확인하세요. URL에서는 % 기호를 %25로 씁니다.</translation>
    </message>
    <message>
        <source>it is in protected mode</source>
        <translation>서버가 보호 모드입니다</translation>
    </message>
    <message>
        <source>it is loading its data (LOADING)</source>
        <translation>데이터를 불러오는 중입니다(LOADING)</translation>
    </message>
    <message>
        <source>Wait until it has started.</source>
        <translation>시작이 끝날 때까지 기다리세요.</translation>
    </message>
    <message>
        <source>it is busy with a script (BUSY)</source>
        <translation>스크립트를 실행하는 중입니다(BUSY)</translation>
    </message>
    <message>
        <source>Wait for the script to end, or stop it with SCRIPT KILL.</source>
        <translation>스크립트가 끝나기를 기다리거나 SCRIPT KILL로 중지하세요.</translation>
    </message>
    <message>
        <source>it is a replica that has lost its master (MASTERDOWN)</source>
        <translation>마스터와 연결이 끊긴 레플리카입니다(MASTERDOWN)</translation>
    </message>
    <message>
        <source>Connect to the master, or wait for a failover.</source>
        <translation>마스터에 연결하거나 장애 조치를 기다리세요.</translation>
    </message>
    <message>
        <source>it has too many clients (maxclients)</source>
        <translation>클라이언트가 너무 많습니다(maxclients)</translation>
    </message>
    <message>
        <source>Close some of its clients, or raise maxclients.</source>
        <translation>일부 클라이언트를 닫거나 maxclients를 늘리세요.</translation>
    </message>
    <message>
        <source>The server may be frozen or overloaded, or the port may not be Redis&apos;s.</source>
        <translation>서버가 멈췄거나 과부하 상태이거나, Redis의 포트가 아닐 수 있습니다.</translation>
    </message>
    <message>
        <source>Check the port: another program may listen there.</source>
        <translation>포트를 확인하세요. 다른 프로그램이 쓰고 있을 수 있습니다.</translation>
    </message>
    <message>
        <source>the replies to one request are larger than 512 MiB</source>
        <translation>요청 하나에 대한 응답이 512 MiB를 넘습니다</translation>
    </message>
    <message>
        <source>the reply has lists nested more than 128 deep</source>
        <translation>응답의 목록 중첩이 128단계를 넘습니다</translation>
    </message>
    <message>
        <source>the reply has lists nested more than 8 deep, which this hiredis cannot read</source>
        <translation>응답의 목록 중첩이 8단계를 넘어 이 hiredis로는 읽을 수 없습니다</translation>
    </message>
    <message>
        <source>the reply is larger than the limit of 64 MiB</source>
        <translation>응답이 한도인 64 MiB를 넘습니다</translation>
    </message>
    <message>
        <source>could not read %1: %2</source>
        <translation>%1 읽기 실패: %2</translation>
    </message>
    <message>
        <source>%1 holds no certificate in PEM form</source>
        <translation>%1에 PEM 형식의 인증서가 없습니다</translation>
    </message>
    <message>
        <source>the key in %1 has a passphrase, which is not supported</source>
        <translation>%1의 키에 암호가 걸려 있어 사용할 수 없습니다</translation>
    </message>
    <message>
        <source>%1 holds no RSA or EC private key in PEM form</source>
        <translation>%1에 PEM 형식의 RSA 또는 EC 개인 키가 없습니다</translation>
    </message>
    <message>
        <source>it closed the connection</source>
        <translation>서버가 연결을 닫았습니다</translation>
    </message>
    <message>
        <source>If the server needs TLS, use rediss://. If it needs a client certificate, give one.</source>
        <translation>TLS가 필요한 서버라면 rediss://를 사용하세요. 클라이언트 인증서가 필요하다면 지정하세요.</translation>
    </message>
    <message>
        <source>no such socket</source>
        <translation>소켓이 없습니다</translation>
    </message>
    <message>
        <source>no permission to use the socket</source>
        <translation>소켓을 사용할 권한이 없습니다</translation>
    </message>
    <message>
        <source>connection refused</source>
        <translation>연결이 거부되었습니다</translation>
    </message>
    <message>
        <source>Check that the server runs, and its unixsocket and unixsocketperm settings.</source>
        <translation>서버가 실행 중인지와 unixsocket, unixsocketperm 설정을 확인하세요.</translation>
    </message>
    <message>
        <source>could not start ssh</source>
        <translation>ssh를 시작하지 못했습니다</translation>
    </message>
    <message>
        <source>Install the OpenSSH client.</source>
        <translation>OpenSSH 클라이언트를 설치하세요.</translation>
    </message>
    <message>
        <source>Check the TLS files of this connection.</source>
        <translation>이 연결의 TLS 파일을 확인하세요.</translation>
    </message>
    <message>
        <source>the tunnel through %1 failed: %2</source>
        <translation>%1 경유 터널이 실패했습니다: %2</translation>
    </message>
    <message>
        <source>no TLS handshake within %1</source>
        <translation>%1 안에 TLS 핸드셰이크가 끝나지 않았습니다</translation>
    </message>
    <message>
        <source>If the server does not use TLS, use redis:// instead of rediss://.</source>
        <translation>TLS를 쓰지 않는 서버라면 rediss:// 대신 redis://를 사용하세요.</translation>
    </message>
    <message>
        <source>the host&apos;s name was not resolved within %1</source>
        <translation>%1 안에 호스트 이름을 확인하지 못했습니다</translation>
    </message>
    <message>
        <source>Check your network, and your VPN if the name is private.</source>
        <translation>네트워크를 확인하고, 내부용 이름이라면 VPN도 확인하세요.</translation>
    </message>
    <message>
        <source>could not connect within %1</source>
        <translation>%1 안에 연결하지 못했습니다</translation>
    </message>
    <message>
        <source>its TLS certificate is not for the host name %1</source>
        <translation>TLS 인증서가 호스트 이름 %1용이 아닙니다</translation>
    </message>
    <message>
        <source>Connect by the name in the certificate, or give that as the server name (--sni).</source>
        <translation>인증서에 있는 이름으로 연결하거나 그 이름을 서버 이름(--sni)으로 지정하세요.</translation>
    </message>
    <message>
        <source>its TLS certificate is not trusted: %1</source>
        <translation>TLS 인증서를 신뢰할 수 없습니다: %1</translation>
    </message>
    <message>
        <source>host not found</source>
        <translation>호스트를 찾을 수 없습니다</translation>
    </message>
    <message>
        <source>Check the spelling, and your VPN if the name is private.</source>
        <translation>철자를 확인하고, 내부용 이름이라면 VPN도 확인하세요.</translation>
    </message>
    <message>
        <source>Nothing listens there. Check the port, that the server runs, and its bind setting.</source>
        <translation>그 주소에서 수신 중인 프로그램이 없습니다. 포트, 서버 실행 여부, bind 설정을 확인하세요.</translation>
    </message>
    <message>
        <source>Check your network. A private address needs a VPN or SSH.</source>
        <translation>네트워크를 확인하세요. 사설 주소에는 VPN이나 SSH가 필요합니다.</translation>
    </message>
    <message>
        <source>TLS failed: %1</source>
        <translation>TLS 실패: %1</translation>
    </message>
    <message>
        <source>The database must be a number, as in redis://host:6379/2.</source>
        <translation>데이터베이스는 redis://host:6379/2처럼 숫자여야 합니다.</translation>
    </message>
    <message>
        <source>Only a Sentinel URL lists several hosts. For a Cluster, one of its nodes is enough.</source>
        <translation>호스트를 여러 개 쓸 수 있는 것은 Sentinel URL뿐입니다. 클러스터는 노드 하나만 쓰면 됩니다.</translation>
    </message>
    <message>
        <source>A URL can have at most 8,192 characters.</source>
        <translation>URL은 8,192자까지 쓸 수 있습니다.</translation>
    </message>
    <message>
        <source>A URL must be on one line.</source>
        <translation>URL은 한 줄이어야 합니다.</translation>
    </message>
    <message>
        <source>A socket needs its full path, as in unix:///run/redis.sock.</source>
        <translation>소켓은 unix:///run/redis.sock처럼 전체 경로로 써야 합니다.</translation>
    </message>
    <message>
        <source>Unknown URL scheme &quot;%1&quot;: expected redis://, rediss://, unix:// or redis+sentinel://.</source>
        <translation>알 수 없는 URL 스킴 &quot;%1&quot;: redis://, rediss://, unix://, redis+sentinel:// 중 하나여야 합니다.</translation>
    </message>
    <message>
        <source>Force release</source>
        <translation>강제 해제</translation>
    </message>
    <message>
        <source>Drop one hold</source>
        <translation>횟수 1 줄이기</translation>
    </message>
    <message>
        <source>Set an expiry</source>
        <translation>만료 설정</translation>
    </message>
    <message>
        <source>Remove the first waiter</source>
        <translation>첫 대기자 제거</translation>
    </message>
    <message>
        <source>Wake the waiters</source>
        <translation>대기자 깨우기</translation>
    </message>
    <message>
        <source>This owner does not hold the lock now, so nothing is expected to change.</source>
        <translation>이 소유자는 지금 락을 쥐고 있지 않으므로 아무것도 바뀌지 않을 것입니다.</translation>
    </message>
    <message>
        <source>This key may be data and not a lock, and then this destroys it. The journal keeps a copy.</source>
        <translation>이 키는 락이 아니라 데이터일 수 있으며, 그렇다면 데이터가 사라집니다. 저널에 사본이 남습니다.</translation>
    </message>
    <message>
        <source>%1 node cannot be read, and may keep the lock.</source>
        <translation>노드 %1개를 읽을 수 없으며 그곳에는 락이 남을 수 있습니다.</translation>
    </message>
    <message>
        <source>%1 nodes cannot be read, and may keep the lock.</source>
        <translation>노드 %1개를 읽을 수 없으며 그곳에는 락이 남을 수 있습니다.</translation>
    </message>
    <message>
        <source>unknown: %1</source>
        <translation>알 수 없음: %1</translation>
    </message>
    <message>
        <source>not a lock</source>
        <translation>락 아님</translation>
    </message>
    <message>
        <source>free, with %1 queued</source>
        <translation>비어 있음, 대기자 %1개</translation>
    </message>
    <message>
        <source>%1 left</source>
        <translation>%1 남음</translation>
    </message>
    <message>
        <source>held by this owner, %1</source>
        <translation>이 소유자가 보유, %1</translation>
    </message>
    <message>
        <source>held by %1, %2</source>
        <translation>소유자 %1, %2</translation>
    </message>
    <message>
        <source>It is not a regular file.</source>
        <translation>일반 파일이 아닙니다.</translation>
    </message>
    <message>
        <source>The journal %1 cannot be read: %2</source>
        <translation>저널 %1 파일을 읽을 수 없습니다: %2</translation>
    </message>
    <message>
        <source>no expiry</source>
        <translation>만료 없음</translation>
    </message>
    <message>
        <source>The script was sent, and may have run. %1</source>
        <translation>스크립트를 보냈으므로 실행되었을 수 있습니다. %1</translation>
    </message>
    <message>
        <source>Nothing was sent, so it may still have the lock. %1</source>
        <translation>아무것도 보내지 않았으므로 락이 남아 있을 수 있습니다. %1</translation>
    </message>
    <message>
        <source>Outcome unknown</source>
        <translation>결과 모름</translation>
    </message>
    <message>
        <source>Refused</source>
        <translation>거부됨</translation>
    </message>
    <message>
        <source>Queue changed</source>
        <translation>대기열 바뀜</translation>
    </message>
    <message>
        <source>Owner changed</source>
        <translation>소유자 바뀜</translation>
    </message>
    <message>
        <source>Released</source>
        <translation>해제됨</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>완료</translation>
    </message>
    <message>
        <source>Already gone</source>
        <translation>이미 사라짐</translation>
    </message>
    <message>
        <source>%1 is not a lock.</source>
        <translation>%1 키는 락이 아닙니다.</translation>
    </message>
    <message>
        <source>Nothing was changed.</source>
        <translation>아무것도 바꾸지 않았습니다.</translation>
    </message>
    <message>
        <source>Nothing was changed. The key now holds something that is not a lock.</source>
        <translation>아무것도 바꾸지 않았습니다. 지금 이 키에는 락이 아닌 값이 있습니다.</translation>
    </message>
    <message>
        <source>Nothing was changed. The lock is free now.</source>
        <translation>아무것도 바꾸지 않았습니다. 지금은 락이 비어 있습니다.</translation>
    </message>
    <message>
        <source>Nothing was changed. It is now held by %1.</source>
        <translation>아무것도 바꾸지 않았습니다. 현재 소유자는 %1입니다.</translation>
    </message>
    <message>
        <source>Nothing was sent.</source>
        <translation>아무것도 보내지 않았습니다.</translation>
    </message>
    <message>
        <source>Sandbox</source>
        <translation>샌드박스</translation>
    </message>
    <message>
        <source>Could not start redis-server: install it, or put it on PATH.</source>
        <translation>redis-server를 시작하지 못했습니다. 설치하거나 PATH에 추가하세요.</translation>
    </message>
    <message>
        <source>redis-cli prompt</source>
        <translation>redis-cli 프롬프트</translation>
    </message>
    <message>
        <source>POSIX shell</source>
        <translation>POSIX 셸</translation>
    </message>
    <message>
        <source>Java (Jedis)</source>
        <translation>Java (Jedis)</translation>
    </message>
    <message>
        <source>Java (Spring)</source>
        <translation>Java (Spring)</translation>
    </message>
    <message>
        <source>Python (redis-py)</source>
        <translation>Python (redis-py)</translation>
    </message>
    <message>
        <source>Node (node-redis)</source>
        <translation>Node (node-redis)</translation>
    </message>
    <message>
        <source>Go (go-redis)</source>
        <translation>Go (go-redis)</translation>
    </message>
    <message>
        <source>The script is larger than the limit of 1 MiB.</source>
        <translation>스크립트가 한도인 1 MiB를 넘습니다.</translation>
    </message>
    <message>
        <source>There are more arguments than the limit of 100,000.</source>
        <translation>인자가 한도인 100,000개를 넘습니다.</translation>
    </message>
    <message>
        <source>EVAL needs a script and then numkeys, even when numkeys is 0.</source>
        <translation>EVAL에는 스크립트와 numkeys가 차례로 필요합니다. numkeys가 0이어도 써야 합니다.</translation>
    </message>
    <message>
        <source>Add numkeys 0</source>
        <translation>numkeys 0 추가</translation>
    </message>
    <message>
        <source>The shell would expand %1. Write its value, or put it in single quotes.</source>
        <translation>셸이 %1 부분을 확장합니다. 값을 직접 쓰거나 작은따옴표로 감싸세요.</translation>
    </message>
    <message>
        <source>With --quoted-input, %1 must be one quoted string.</source>
        <translation>--quoted-input을 쓰면 %1 부분은 따옴표로 감싼 문자열 하나여야 합니다.</translation>
    </message>
    <message>
        <source>Straighten the quotes</source>
        <translation>곧은 따옴표로 바꾸기</translation>
    </message>
    <message>
        <source>The cause is a non-breaking or full-width space, which does not separate arguments.</source>
        <translation>원인은 줄 바꿈 없는 공백이나 전각 공백입니다. 이런 공백은 인자를 나누지 않습니다.</translation>
    </message>
    <message>
        <source>Use plain spaces</source>
        <translation>일반 공백으로 바꾸기</translation>
    </message>
    <message>
        <source>%1 Fix: %2.</source>
        <translation>%1 해결: %2.</translation>
    </message>
    <message>
        <source>The text is larger than the limit of 64 MiB.</source>
        <translation>텍스트가 한도인 64 MiB를 넘습니다.</translation>
    </message>
    <message>
        <source>Set numkeys to %1</source>
        <translation>numkeys 값 바꾸기: %1</translation>
    </message>
    <message>
        <source>A script with spaces in it needs quotes around it.</source>
        <translation>공백이 있는 스크립트는 따옴표로 감싸야 합니다.</translation>
    </message>
    <message>
        <source>Insert numkeys %1</source>
        <translation>numkeys %1 삽입</translation>
    </message>
    <message>
        <source>numkeys counts the keys, so it is 0 or more.</source>
        <translation>numkeys는 키의 개수이므로 0 이상입니다.</translation>
    </message>
    <message>
        <source>numkeys is %1, but no argument follows it.</source>
        <translation>numkeys가 %1인데 뒤에 인자가 없습니다.</translation>
    </message>
    <message>
        <source>numkeys is %1, but only 1 argument follows it.</source>
        <translation>numkeys가 %1인데 뒤에 인자가 1개뿐입니다.</translation>
    </message>
    <message>
        <source>numkeys is %1, but only %2 arguments follow it.</source>
        <translation>numkeys가 %1인데 뒤에 인자가 %2개뿐입니다.</translation>
    </message>
    <message>
        <source>Nothing follows numkeys, so KEYS and ARGV are both empty.</source>
        <translation>numkeys 뒤에 아무것도 없으므로 KEYS와 ARGV가 모두 비어 있습니다.</translation>
    </message>
    <message>
        <source>numkeys is 0, so KEYS is empty and the %1 argument becomes ARGV[1].</source>
        <translation>numkeys가 0이므로 KEYS는 비어 있고 인자 %1개는 ARGV[1]이 됩니다.</translation>
    </message>
    <message>
        <source>numkeys is 0, so KEYS is empty and all %1 arguments become ARGV.</source>
        <translation>numkeys가 0이므로 KEYS는 비어 있고 인자 %1개가 모두 ARGV가 됩니다.</translation>
    </message>
    <message>
        <source>The %1 argument after numkeys becomes KEYS[1]; ARGV is empty.</source>
        <translation>numkeys 뒤의 인자 %1개는 KEYS[1]이 되고 ARGV는 비어 있습니다.</translation>
    </message>
    <message>
        <source>All %1 arguments after numkeys become KEYS; ARGV is empty.</source>
        <translation>numkeys 뒤의 인자 %1개가 모두 KEYS가 되고 ARGV는 비어 있습니다.</translation>
    </message>
    <message>
        <source>The first argument after numkeys becomes KEYS[1]; the other becomes ARGV[1].</source>
        <translation>numkeys 뒤의 첫 인자는 KEYS[1]이 되고 나머지 하나는 ARGV[1]이 됩니다.</translation>
    </message>
    <message>
        <source>The first argument after numkeys becomes KEYS[1]; the other %1 become ARGV.</source>
        <translation>numkeys 뒤의 첫 인자는 KEYS[1]이 되고 나머지 %1개는 ARGV가 됩니다.</translation>
    </message>
    <message>
        <source>The first %1 arguments after numkeys become KEYS; the last becomes ARGV[1].</source>
        <translation>numkeys 뒤의 처음 %1개는 KEYS가 되고 마지막 인자는 ARGV[1]이 됩니다.</translation>
    </message>
    <message>
        <source>The first %1 arguments after numkeys become KEYS; the other %2 become ARGV.</source>
        <translation>numkeys 뒤의 처음 %1개는 KEYS가 되고 나머지 %2개는 ARGV가 됩니다.</translation>
    </message>
    <message>
        <source>The quote that opens %1 is never closed.</source>
        <translation>%1 앞에서 연 따옴표가 닫히지 않았습니다.</translation>
    </message>
    <message>
        <source>A closing quote needs a space after it, but %1 follows. To put the quote itself in an argument, write \%2.</source>
        <translation>닫는 따옴표 뒤에는 공백이 와야 하는데 %1 부분이 이어집니다. 따옴표 자체를 인자에 넣으려면 \%2처럼 쓰세요.</translation>
    </message>
    <message>
        <source>KEYS[1] is &quot;%1&quot;, which looks like a numkeys. redis-cli --eval takes none: a comma between spaces ends the keys, as in --eval FILE %2</source>
        <translation>KEYS[1]이 &quot;%1&quot;인데 numkeys처럼 보입니다. redis-cli --eval은 numkeys를 받지 않고, 양옆에 공백을 둔 쉼표로 키의 끝을 표시합니다. 예: --eval FILE %2</translation>
    </message>
    <message>
        <source>%1 is %2, comma included. Only a comma with a space on each side ends the keys, and only after --eval.</source>
        <translation>%1의 값은 쉼표를 포함한 %2입니다. 쉼표는 양옆에 공백이 있고 --eval 뒤에 올 때만 키의 끝을 뜻합니다.</translation>
    </message>
    <message>
        <source>End the keys at the comma</source>
        <translation>쉼표 앞까지를 키로</translation>
    </message>
    <message>
        <source>ARGV[1] is a comma. EVAL splits by numkeys; the comma belongs to redis-cli --eval.</source>
        <translation>ARGV[1]이 쉼표입니다. EVAL은 numkeys로 인자를 나눕니다. 쉼표는 redis-cli --eval의 문법입니다.</translation>
    </message>
    <message>
        <source>Remove the comma</source>
        <translation>쉼표 제거</translation>
    </message>
    <message>
        <source>%1 is in slot %2</source>
        <translation>%1 키는 슬롯 %2</translation>
    </message>
    <message>
        <source>A Cluster refuses this with CROSSSLOT: %1. Give the keys one hash tag, as in %2. On a single server it does not matter.</source>
        <translation>클러스터는 이 호출을 CROSSSLOT으로 거부합니다: %1. %2처럼 키에 같은 해시 태그를 붙이세요. 단일 서버에서는 상관없습니다.</translation>
    </message>
    <message>
        <source>%1 is nil: numkeys is %2.</source>
        <translation>%1 값은 nil입니다. numkeys가 %2입니다.</translation>
    </message>
    <message>
        <source>%1 is nil: numkeys is %2, so argument %3, %4, is %5.</source>
        <translation>%1 값은 nil입니다. numkeys가 %2이므로 %3번째 인자(%4)는 %5입니다.</translation>
    </message>
    <message>
        <source>%1 is nil: ARGV ends at %2.</source>
        <translation>%1 값은 nil입니다. ARGV는 %2에서 끝납니다.</translation>
    </message>
    <message>
        <source>%1 is nil: there are no arguments.</source>
        <translation>%1 값은 nil입니다. 인자가 없습니다.</translation>
    </message>
    <message>
        <source>%1 is nil: numkeys is %2, so every argument is a key.</source>
        <translation>%1 값은 nil입니다. numkeys가 %2이므로 모든 인자가 키입니다.</translation>
    </message>
    <message>
        <source>%1 is always nil: Lua counts from 1, so the first is %2.</source>
        <translation>%1 값은 항상 nil입니다. Lua는 1부터 세므로 첫 항목은 %2입니다.</translation>
    </message>
    <message>
        <source>The script never reads %1, %2.</source>
        <translation>스크립트가 %1 값(%2)을 읽지 않습니다.</translation>
    </message>
    <message>
        <source>%1 must be a number here, but its %2 bytes include the quotes: %3. A client&apos;s JSON serializer adds them.</source>
        <translation>여기서 %1 값은 숫자여야 하는데 %2바이트 안에 따옴표가 들어 있습니다: %3. 클라이언트의 JSON 직렬화기가 붙이는 따옴표입니다.</translation>
    </message>
    <message>
        <source>Remove the quotes</source>
        <translation>따옴표 제거</translation>
    </message>
    <message>
        <source>%1 must be a number here, but it is %2.</source>
        <translation>여기서 %1 값은 숫자여야 하는데 %2입니다.</translation>
    </message>
    <message>
        <source>A script may not call %1.</source>
        <translation>스크립트에서는 %1 명령을 호출할 수 없습니다.</translation>
    </message>
    <message>
        <source>Neither Redis nor Valkey has a command named %1.</source>
        <translation>Redis에도 Valkey에도 %1 명령은 없습니다.</translation>
    </message>
    <message>
        <source>redis.call needs a command.</source>
        <translation>redis.call에는 명령이 필요합니다.</translation>
    </message>
    <message>
        <source>%1 argument</source>
        <translation>인자 %1개</translation>
    </message>
    <message>
        <source>%1 arguments</source>
        <translation>인자 %1개</translation>
    </message>
    <message>
        <source>%1 takes at least %2, and gets %3 here.</source>
        <translation>%1에는 적어도 %2가 필요한데 여기서는 %3개입니다.</translation>
    </message>
    <message>
        <source>%1 takes %2, and gets %3 here.</source>
        <translation>%1에는 %2가 필요한데 여기서는 %3개입니다.</translation>
    </message>
    <message>
        <source>%1 takes pairs, and the last one has no value.</source>
        <translation>%1 명령은 인자를 쌍으로 받는데 마지막 쌍에 값이 없습니다.</translation>
    </message>
    <message>
        <source>%1 takes a key here, and it comes from %2. Pass keys in KEYS, so that a Cluster can route the script.</source>
        <translation>%1의 이 자리는 키인데 %2에서 가져옵니다. 클러스터가 스크립트를 라우팅할 수 있도록 키는 KEYS로 넘기세요.</translation>
    </message>
    <message>
        <source>%1 takes a value here, not a key, so %2 belongs in ARGV. A Cluster routes by everything in KEYS.</source>
        <translation>%1의 이 자리는 키가 아니라 값이므로 %2 값은 ARGV로 넘겨야 합니다. 클러스터는 KEYS의 모든 항목을 기준으로 라우팅합니다.</translation>
    </message>
    <message>
        <source>Write %1</source>
        <translation>바꾸기: %1</translation>
    </message>
    <message>
        <source>Redis 7 and later accept [[ inside [[…]], and older Lua does not. [=[…]=] works everywhere.</source>
        <translation>Redis 7 이상은 [[…]] 안의 [[를 허용하지만 이전 Lua는 허용하지 않습니다. [=[…]=]는 어디서나 동작합니다.</translation>
    </message>
    <message>
        <source>%1 is a string, and a string never equals a number. Use tonumber.</source>
        <translation>%1 값은 문자열이고, 문자열은 숫자와 같을 수 없습니다. tonumber를 쓰세요.</translation>
    </message>
    <message>
        <source>%1 is a string, and comparing it with a number is an error. Use tonumber.</source>
        <translation>%1 값은 문자열이어서 숫자와 비교하면 오류가 납니다. tonumber를 쓰세요.</translation>
    </message>
    <message>
        <source>%1 replies with a number, and in Lua every number is true, even 0.</source>
        <translation>%1의 응답은 숫자이며, Lua에서는 0을 포함한 모든 숫자가 참입니다.</translation>
    </message>
    <message>
        <source>%1 replies with a status, which Lua gets as the table {ok=%2}. It never equals a string.</source>
        <translation>%1의 응답은 상태 응답이며 Lua에서는 {ok=%2} 테이블이 됩니다. 문자열과 같을 수 없습니다.</translation>
    </message>
    <message>
        <source>Make it local</source>
        <translation>local로 선언</translation>
    </message>
    <message>
        <source>A script may not create the global %1. Declare it with local.</source>
        <translation>스크립트는 전역 변수(%1)를 만들 수 없습니다. local로 선언하세요.</translation>
    </message>
    <message>
        <source>There is no %1. The table is named %2.</source>
        <translation>%1 변수는 없습니다. 테이블 이름은 %2입니다.</translation>
    </message>
    <message>
        <source>%1 takes at least %2</source>
        <translation>%1: %2 이상</translation>
    </message>
    <message>
        <source>%1 takes %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>The reply could not be read: %1</source>
        <translation>응답을 읽지 못했습니다: %1</translation>
    </message>
    <message>
        <source>The connection was closed.</source>
        <translation>연결이 닫혔습니다.</translation>
    </message>
    <message>
        <source>%1 uses another database. Those are not copied, and changes to them are not shown.</source>
        <translation>%1 명령은 다른 데이터베이스를 사용합니다. 다른 데이터베이스는 복사하지 않으며 그 변경도 표시하지 않습니다.</translation>
    </message>
    <message>
        <source>%1 found no subscribers, because the copy has none.</source>
        <translation>사본에는 구독자가 없어 %1 명령이 구독자를 찾지 못했습니다.</translation>
    </message>
    <message>
        <source>This ran on %1, and your server is %2. Commands and messages can differ.</source>
        <translation>%1에서 실행했고 실제 서버는 %2입니다. 명령과 메시지가 다를 수 있습니다.</translation>
    </message>
    <message>
        <source>The script uses keys that are not in KEYS, so they were looked up too: %1</source>
        <translation>스크립트가 KEYS에 없는 키를 사용해서 그 키도 조회했습니다: %1</translation>
    </message>
    <message>
        <source>Your Cluster would refuse this with CROSSSLOT, because the keys are in different slots.</source>
        <translation>키의 슬롯이 서로 달라 실제 클러스터는 이 호출을 CROSSSLOT으로 거부합니다.</translation>
    </message>
    <message>
        <source>Your server is a replica, which normally refuses the writes that this script makes.</source>
        <translation>실제 서버는 레플리카여서 보통 이 스크립트의 쓰기를 거부합니다.</translation>
    </message>
    <message>
        <source>Could not copy %1: %2</source>
        <translation>%1 복사 실패: %2</translation>
    </message>
    <message>
        <source>The private server cannot hold %1, of type %2.</source>
        <translation>전용 서버에는 %2 타입인 %1 키를 담을 수 없습니다.</translation>
    </message>
    <message>
        <source>The stream %1 was copied without its consumer groups.</source>
        <translation>%1 스트림은 컨슈머 그룹 없이 복사했습니다.</translation>
    </message>
    <message>
        <source>The hash %1 was copied field by field. If fields have TTLs of their own, those are missing.</source>
        <translation>%1 해시는 필드별로 복사했습니다. 필드에 개별 TTL이 있다면 빠져 있습니다.</translation>
    </message>
    <message>
        <source>The private server refused a key: %1</source>
        <translation>전용 서버가 키를 거부했습니다: %1</translation>
    </message>
    <message>
        <source>The keys could not be read afterwards: %1</source>
        <translation>실행 후에 키를 읽지 못했습니다: %1</translation>
    </message>
    <message>
        <source>The TTL of %1 ran out on the copy meanwhile.</source>
        <translation>그사이 사본에서 %1의 TTL이 끝났습니다.</translation>
    </message>
    <message>
        <source>an error, which the script caught</source>
        <translation>오류(스크립트가 처리함)</translation>
    </message>
    <message>
        <source>%1 loses its fraction: Redis turns a Lua number into an integer. Return tostring(…) to keep it.</source>
        <translation>%1의 소수 부분이 사라집니다. Redis는 Lua 숫자를 정수로 바꿉니다. 유지하려면 tostring(…)을 반환하세요.</translation>
    </message>
    <message>
        <source>The list ends at the nil at index %1, and what follows is dropped. Use false for a gap.</source>
        <translation>목록이 인덱스 %1의 nil에서 끝나고 그 뒤는 버려집니다. 빈자리에는 false를 쓰세요.</translation>
    </message>
    <message>
        <source>Named fields are dropped: %1. Return a list, or cjson.encode(…).</source>
        <translation>이름 있는 필드는 버려집니다: %1. 목록이나 cjson.encode(…)를 반환하세요.</translation>
    </message>
    <message>
        <source>Lua&apos;s false becomes nil.</source>
        <translation>Lua의 false는 nil이 됩니다.</translation>
    </message>
    <message>
        <source>Lua&apos;s true becomes the integer 1.</source>
        <translation>Lua의 true는 정수 1이 됩니다.</translation>
    </message>
    <message>
        <source>Only the first returned value is sent. Return a list for more.</source>
        <translation>첫 번째 반환값만 전송됩니다. 여러 값은 목록으로 반환하세요.</translation>
    </message>
    <message>
        <source>A Lua %1 cannot be sent, and becomes nil.</source>
        <translation>Lua의 %1 타입은 전송할 수 없어 nil이 됩니다.</translation>
    </message>
    <message>
        <source>This node has no script with that SHA1. Each node has its own cache, and a restart, a failover or SCRIPT FLUSH empties it. Send the script with SCRIPT LOAD or EVAL, then try again.</source>
        <translation>이 노드에는 그 SHA1의 스크립트가 없습니다. 캐시는 노드마다 따로 있고 재시작, 장애 조치, SCRIPT FLUSH로 비워집니다. SCRIPT LOAD나 EVAL로 스크립트를 보낸 뒤 다시 시도하세요.</translation>
    </message>
    <message>
        <source>No script is running any more.</source>
        <translation>이제 실행 중인 스크립트가 없습니다.</translation>
    </message>
    <message>
        <source>Another script is running on this node. Yours did not start.</source>
        <translation>이 노드에서 다른 스크립트가 실행 중입니다. 보낸 스크립트는 시작되지 않았습니다.</translation>
    </message>
    <message>
        <source>In a Cluster, all of a script&apos;s keys must be in one slot. Give them the same {hash tag}.</source>
        <translation>클러스터에서는 한 스크립트의 키가 모두 같은 슬롯에 있어야 합니다. 같은 {해시 태그}를 붙이세요.</translation>
    </message>
    <message>
        <source>The keys are moving to another node. The script did not run: try again.</source>
        <translation>키가 다른 노드로 이동 중입니다. 스크립트는 실행되지 않았으니 다시 시도하세요.</translation>
    </message>
    <message>
        <source>Line %1 passed nil, a boolean or a table to redis.call.</source>
        <translation>%1번째 줄에서 redis.call에 nil, 불리언 또는 테이블을 넘겼습니다.</translation>
    </message>
    <message>
        <source>Line %1 compared a string with a number. Arguments are always strings: use tonumber.</source>
        <translation>%1번째 줄에서 문자열과 숫자를 비교했습니다. 인자는 항상 문자열이므로 tonumber를 쓰세요.</translation>
    </message>
    <message>
        <source>The %1 on line %2 stays applied: Redis does not roll a script back.</source>
        <translation>%2번째 줄의 %1 명령은 적용된 채로 남습니다. Redis는 스크립트를 롤백하지 않습니다.</translation>
    </message>
    <message>
        <source>The %1 writes before the error stay applied: Redis does not roll a script back.</source>
        <translation>오류 전의 쓰기 %1건은 적용된 채로 남습니다. Redis는 스크립트를 롤백하지 않습니다.</translation>
    </message>
    <message>
        <source>If line %1 returned: %2</source>
        <translation>%1번째 줄에서 반환했다면: %2</translation>
    </message>
    <message>
        <source>The script was sent, so it may have run. It is not sent again.</source>
        <translation>스크립트를 보냈으므로 실행되었을 수 있습니다. 다시 보내지 않습니다.</translation>
    </message>
    <message>
        <source>absent</source>
        <translation>없음</translation>
    </message>
    <message>
        <source>(not shown)</source>
        <translation>(표시 안 함)</translation>
    </message>
    <message>
        <source>%1, TTL %2</source>
        <translation>%1, TTL %2</translation>
    </message>
    <message>
        <source>%1, no TTL</source>
        <translation>%1, TTL 없음</translation>
    </message>
    <message>
        <source>The script has not been sent yet.</source>
        <translation>스크립트를 아직 보내지 않았습니다.</translation>
    </message>
    <message>
        <source>Node %1 (%2)</source>
        <translation>노드 %1 (%2)</translation>
    </message>
    <message>
        <source>%1 is not a file.</source>
        <translation>%1 경로는 파일이 아닙니다.</translation>
    </message>
    <message>
        <source>%1 is larger than a script&apos;s limit of 1 MiB.</source>
        <translation>%1 파일이 스크립트 한도인 1 MiB를 넘습니다.</translation>
    </message>
    <message>
        <source>%1 is saved as UTF-16. Save it as UTF-8.</source>
        <translation>%1 파일이 UTF-16으로 저장되어 있습니다. UTF-8로 저장하세요.</translation>
    </message>
    <message>
        <source>Larger text</source>
        <translation>글자 크게</translation>
    </message>
    <message>
        <source>Smaller text</source>
        <translation>글자 작게</translation>
    </message>
    <message>
        <source>Normal text</source>
        <translation>기본 글자 크기</translation>
    </message>
    <message>
        <source>&amp;Appearance</source>
        <translation>테마(&amp;A)</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>밝게</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>어둡게</translation>
    </message>
    <message>
        <source>Not saved</source>
        <translation>저장 안 됨</translation>
    </message>
    <message>
        <source>Allow writes</source>
        <translation>쓰기 허용</translation>
    </message>
    <message>
        <source>Allow writes on %1? It is production.</source>
        <translation>%1에 쓰기를 허용하시겠습니까? 운영 연결입니다.</translation>
    </message>
    <message>
        <source>Allow writes on %1?</source>
        <translation>%1에 쓰기를 허용하시겠습니까?</translation>
    </message>
    <message>
        <source>You can then release locks and run scripts, until you turn writes off or connect again.</source>
        <translation>쓰기를 끄거나 다시 연결할 때까지 락을 해제하고 스크립트를 실행할 수 있습니다.</translation>
    </message>
    <message>
        <source>The connection&apos;s name</source>
        <translation>연결 이름</translation>
    </message>
    <message>
        <source>Password</source>
        <translation>비밀번호</translation>
    </message>
    <message>
        <source>%1 needs a password. Lockscope keeps passwords only in the system keychain, and found none there.</source>
        <translation>%1에는 비밀번호가 필요합니다. Lockscope는 비밀번호를 시스템 키체인에만 보관하는데 그곳에서 찾지 못했습니다.</translation>
    </message>
    <message>
        <source>Password for %1</source>
        <translation>%1 비밀번호</translation>
    </message>
    <message>
        <source>Connect</source>
        <translation>연결</translation>
    </message>
    <message>
        <source>PRODUCTION</source>
        <translation>운영</translation>
    </message>
    <message>
        <source>Co&amp;nnect…</source>
        <translation>연결(&amp;N)…</translation>
    </message>
    <message>
        <source>&amp;Edit this connection…</source>
        <translation>이 연결 편집(&amp;E)…</translation>
    </message>
    <message>
        <source>&amp;Sandbox</source>
        <translation>샌드박스(&amp;S)</translation>
    </message>
    <message>
        <source>Allow &amp;writes</source>
        <translation>쓰기 허용(&amp;W)</translation>
    </message>
    <message>
        <source>The last connection was not reopened</source>
        <translation>마지막 연결을 다시 열지 못했습니다</translation>
    </message>
    <message>
        <source>The saved connections cannot be read…</source>
        <translation>저장된 연결을 읽을 수 없음…</translation>
    </message>
    <message>
        <source>%1 (production)</source>
        <translation>%1 (운영)</translation>
    </message>
    <message>
        <source>&amp;Copy URL</source>
        <translation>URL 복사(&amp;C)</translation>
    </message>
    <message>
        <source>Node %1, %2</source>
        <translation>노드 %1, %2</translation>
    </message>
    <message>
        <source>Not connected</source>
        <translation>연결 안 됨</translation>
    </message>
    <message>
        <source>%1 · Redlock set of %2</source>
        <translation>%1 · Redlock 세트 %2대</translation>
    </message>
    <message>
        <source>writes allowed</source>
        <translation>쓰기 허용됨</translation>
    </message>
    <message>
        <source>read-only</source>
        <translation>읽기 전용</translation>
    </message>
    <message>
        <source>Make this connection read-only</source>
        <translation>이 연결을 읽기 전용으로 전환</translation>
    </message>
    <message>
        <source>Allow writes…</source>
        <translation>쓰기 허용…</translation>
    </message>
    <message>
        <source>New connection</source>
        <translation>새 연결</translation>
    </message>
    <message>
        <source>Connections</source>
        <translation>연결</translation>
    </message>
    <message>
        <source>The saved connections cannot be used.</source>
        <translation>저장된 연결을 사용할 수 없습니다.</translation>
    </message>
    <message>
        <source>Waiting for the system keychain…</source>
        <translation>시스템 키체인을 기다리는 중…</translation>
    </message>
    <message>
        <source>Result of the test</source>
        <translation>테스트 결과</translation>
    </message>
    <message>
        <source>Test tries each stage on each node, and writes nothing.</source>
        <translation>테스트는 노드마다 각 단계를 시도하며 아무것도 쓰지 않습니다.</translation>
    </message>
    <message>
        <source>&amp;Delete…</source>
        <translation>삭제(&amp;D)…</translation>
    </message>
    <message>
        <source>&amp;Connect</source>
        <translation>연결(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Test</source>
        <translation>테스트(&amp;T)</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>닫기</translation>
    </message>
    <message>
        <source>&amp;Save</source>
        <translation>저장(&amp;S)</translation>
    </message>
    <message>
        <source>Not saved.</source>
        <translation>저장하지 못했습니다.</translation>
    </message>
    <message>
        <source>Saved.</source>
        <translation>저장했습니다.</translation>
    </message>
    <message>
        <source>Saved without its password.</source>
        <translation>비밀번호를 빼고 저장했습니다.</translation>
    </message>
    <message>
        <source>Testing…</source>
        <translation>테스트 중…</translation>
    </message>
    <message>
        <source>Every stage passed.</source>
        <translation>모든 단계를 통과했습니다.</translation>
    </message>
    <message>
        <source>It works, with limits.</source>
        <translation>동작하지만 제한이 있습니다.</translation>
    </message>
    <message>
        <source>A stage failed.</source>
        <translation>실패한 단계가 있습니다.</translation>
    </message>
    <message>
        <source>Delete connection</source>
        <translation>연결 삭제</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>삭제</translation>
    </message>
    <message>
        <source>Not deleted.</source>
        <translation>삭제하지 못했습니다.</translation>
    </message>
    <message>
        <source>Connection settings</source>
        <translation>연결 설정</translation>
    </message>
    <message>
        <source>None</source>
        <translation>없음</translation>
    </message>
    <message>
        <source>Server</source>
        <translation>서버</translation>
    </message>
    <message>
        <source>&amp;URLs</source>
        <translation>URL(&amp;U)</translation>
    </message>
    <message>
        <source>These URLs are one &amp;Redlock set</source>
        <translation>이 URL들을 하나의 Redlock 세트로 사용(&amp;R)</translation>
    </message>
    <message>
        <source>Us&amp;er</source>
        <translation>사용자(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Password</source>
        <translation>비밀번호(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Name</source>
        <translation>이름(&amp;N)</translation>
    </message>
    <message>
        <source>Co&amp;lour</source>
        <translation>색상(&amp;L)</translation>
    </message>
    <message>
        <source>Pr&amp;oduction: writing asks for the name first</source>
        <translation>운영: 쓰기 전에 이름 확인(&amp;O)</translation>
    </message>
    <message>
        <source>&amp;Authority (CA)</source>
        <translation>인증 기관(CA)(&amp;A)</translation>
    </message>
    <message>
        <source>The system&apos;s authorities</source>
        <translation>시스템의 인증 기관</translation>
    </message>
    <message>
        <source>C&amp;lient certificate</source>
        <translation>클라이언트 인증서(&amp;L)</translation>
    </message>
    <message>
        <source>Client &amp;key</source>
        <translation>클라이언트 키(&amp;K)</translation>
    </message>
    <message>
        <source>In the certificate&apos;s file</source>
        <translation>인증서 파일에 포함</translation>
    </message>
    <message>
        <source>Server &amp;name (SNI)</source>
        <translation>서버 이름(SNI)(&amp;N)</translation>
    </message>
    <message>
        <source>The URL&apos;s host</source>
        <translation>URL의 호스트</translation>
    </message>
    <message>
        <source>&amp;Verify the server&apos;s certificate</source>
        <translation>서버 인증서 검증(&amp;V)</translation>
    </message>
    <message>
        <source>Network</source>
        <translation>네트워크</translation>
    </message>
    <message>
        <source>SS&amp;H tunnel</source>
        <translation>SSH 터널(&amp;H)</translation>
    </message>
    <message>
        <source>None, or user@bastion</source>
        <translation>없음 또는 user@bastion</translation>
    </message>
    <message>
        <source>Address &amp;map</source>
        <translation>주소 매핑(&amp;M)</translation>
    </message>
    <message>
        <source>This node &amp;only: not the rest of its Cluster, nor its replicas</source>
        <translation>이 노드만: 클러스터의 나머지 노드와 레플리카 제외(&amp;O)</translation>
    </message>
    <message>
        <source>Sentinel &amp;password</source>
        <translation>Sentinel 비밀번호(&amp;P)</translation>
    </message>
    <message>
        <source>Choose a file</source>
        <translation>파일 선택</translation>
    </message>
    <message>
        <source> s</source>
        <translation>초</translation>
    </message>
    <message>
        <source>Red</source>
        <translation>빨강</translation>
    </message>
    <message>
        <source>Orange</source>
        <translation>주황</translation>
    </message>
    <message>
        <source>Yellow</source>
        <translation>노랑</translation>
    </message>
    <message>
        <source>Green</source>
        <translation>초록</translation>
    </message>
    <message>
        <source>Blue</source>
        <translation>파랑</translation>
    </message>
    <message>
        <source>Purple</source>
        <translation>보라</translation>
    </message>
    <message>
        <source>When</source>
        <translation>시각</translation>
    </message>
    <message>
        <source>What</source>
        <translation>조치</translation>
    </message>
    <message>
        <source>Lock</source>
        <translation>락</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>결과</translation>
    </message>
    <message>
        <source>Where</source>
        <translation>위치</translation>
    </message>
    <message>
        <source>%1 at %2, by %3</source>
        <translation>%1, 시각 %2, 실행자 %3</translation>
    </message>
    <message>
        <source>Owner: %1</source>
        <translation>소유자: %1</translation>
    </message>
    <message>
        <source>Note: %1</source>
        <translation>메모: %1</translation>
    </message>
    <message>
        <source>No outcome was recorded. The write may or may not have happened.</source>
        <translation>결과가 기록되지 않았습니다. 쓰기가 적용되었는지 알 수 없습니다.</translation>
    </message>
    <message>
        <source>%1, database %2</source>
        <translation>%1, 데이터베이스 %2</translation>
    </message>
    <message>
        <source>Before: no such key</source>
        <translation>이전 상태: 키 없음</translation>
    </message>
    <message>
        <source>Before: unknown</source>
        <translation>이전 상태: 알 수 없음</translation>
    </message>
    <message>
        <source>Before: %1</source>
        <translation>이전 상태: %1</translation>
    </message>
    <message>
        <source>Last seen: %1</source>
        <translation>마지막 확인: %1</translation>
    </message>
    <message>
        <source>Journal</source>
        <translation>저널</translation>
    </message>
    <message>
        <source>&amp;Filter</source>
        <translation>필터(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Export…</source>
        <translation>내보내기(&amp;E)…</translation>
    </message>
    <message>
        <source>Filter the journal</source>
        <translation>저널 필터</translation>
    </message>
    <message>
        <source>Filter by key, owner, user or note</source>
        <translation>키, 소유자, 사용자, 메모로 필터</translation>
    </message>
    <message>
        <source>The selected entry</source>
        <translation>선택한 항목</translation>
    </message>
    <message>
        <source>%1 line is from a newer Lockscope.</source>
        <translation>%1줄은 더 새로운 Lockscope가 쓴 것입니다.</translation>
    </message>
    <message>
        <source>%1 lines are from a newer Lockscope.</source>
        <translation>%1줄은 더 새로운 Lockscope가 쓴 것입니다.</translation>
    </message>
    <message>
        <source>Nothing has been released yet.</source>
        <translation>아직 해제한 락이 없습니다.</translation>
    </message>
    <message>
        <source>%1 entry</source>
        <translation>항목 %1개</translation>
    </message>
    <message>
        <source>%1 entries</source>
        <translation>항목 %1개</translation>
    </message>
    <message>
        <source>CSV (*.csv)</source>
        <translation>CSV (*.csv)</translation>
    </message>
    <message>
        <source>Lessons</source>
        <translation>레슨</translation>
    </message>
    <message>
        <source>Predict, run, and see why. Every step sends real commands to private servers, and never to your own.</source>
        <translation>예측하고, 실행하고, 이유를 확인하세요. 모든 단계는 전용 서버에 실제 명령을 보내며, 사용자의 서버에는 보내지 않습니다.</translation>
    </message>
    <message>
        <source>Your progress is not being saved.</source>
        <translation>진도가 저장되지 않고 있습니다.</translation>
    </message>
    <message>
        <source>Remove from this list</source>
        <translation>목록에서 제거</translation>
    </message>
    <message>
        <source>Fix: %1</source>
        <translation>해결책: %1</translation>
    </message>
    <message>
        <source>%1 down</source>
        <translation>%1 다운</translation>
    </message>
    <message>
        <source>&amp;Start a new drill</source>
        <translation>새 실습 시작(&amp;S)</translation>
    </message>
    <message>
        <source>Go to the &amp;Locks screen</source>
        <translation>락 화면으로 이동(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Check</source>
        <translation>채점(&amp;C)</translation>
    </message>
    <message>
        <source>Starting a drill switches the window&apos;s connection to the sandbox.</source>
        <translation>실습을 시작하면 이 창의 연결이 샌드박스로 바뀝니다.</translation>
    </message>
    <message>
        <source>Starting the sandbox…</source>
        <translation>샌드박스 시작 중…</translation>
    </message>
    <message>
        <source>The sandbox did not start.</source>
        <translation>샌드박스가 시작되지 않았습니다.</translation>
    </message>
    <message>
        <source>Which lock is stuck?</source>
        <translation>어느 락이 풀리지 않고 있을까요?</translation>
    </message>
    <message>
        <source>Why?</source>
        <translation>원인은 무엇일까요?</translation>
    </message>
    <message>
        <source>Ticket: one of the %1 jobs is stuck.</source>
        <translation>티켓: %1 작업 중 하나가 멈춰 있습니다.</translation>
    </message>
    <message>
        <source>Watch its locks for up to a minute: some causes show only over time. Release the stuck one, then come back here and report.</source>
        <translation>락을 1분 정도 지켜보세요. 시간이 지나야 드러나는 원인도 있습니다. 풀리지 않는 락을 해제한 뒤 여기로 돌아와 보고하세요.</translation>
    </message>
    <message>
        <source>Not yet</source>
        <translation>아직 정답이 아닙니다</translation>
    </message>
    <message>
        <source>Choose a lock and a cause.</source>
        <translation>락과 원인을 선택하세요.</translation>
    </message>
    <message>
        <source>Your diagnosis is right. Now release the lock: it is still on %1 node.</source>
        <translation>진단이 맞습니다. 이제 락을 해제하세요. 아직 노드 %1개에 남아 있습니다.</translation>
    </message>
    <message>
        <source>Your diagnosis is right. Now release the lock: it is still on %1 nodes.</source>
        <translation>진단이 맞습니다. 이제 락을 해제하세요. 아직 노드 %1개에 남아 있습니다.</translation>
    </message>
    <message>
        <source>Solved</source>
        <translation>해결했습니다</translation>
    </message>
    <message>
        <source>Kinds of fault solved: %1 of %2</source>
        <translation>해결한 장애 유형: %1/%2</translation>
    </message>
    <message>
        <source>Lock as %1</source>
        <translation>%1 락 잡기</translation>
    </message>
    <message>
        <source>Unlock as %1</source>
        <translation>%1 락 풀기</translation>
    </message>
    <message>
        <source>Running:</source>
        <translation>실행 중:</translation>
    </message>
    <message>
        <source>&amp;All lessons</source>
        <translation>모든 레슨(&amp;A)</translation>
    </message>
    <message>
        <source>Lesson text</source>
        <translation>레슨 본문</translation>
    </message>
    <message>
        <source>Reloa&amp;d the lessons</source>
        <translation>레슨 다시 불러오기(&amp;D)</translation>
    </message>
    <message>
        <source>For&amp;get my progress…</source>
        <translation>진도 초기화(&amp;G)…</translation>
    </message>
    <message>
        <source>Forget my progress</source>
        <translation>진도 초기화</translation>
    </message>
    <message>
        <source>Lessons done: %1 of %2</source>
        <translation>완료한 레슨: %1/%2</translation>
    </message>
    <message>
        <source>&amp;Step</source>
        <translation>한 단계(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Play</source>
        <translation>재생(&amp;P)</translation>
    </message>
    <message>
        <source>Start &amp;over</source>
        <translation>처음부터(&amp;O)</translation>
    </message>
    <message>
        <source>With the &amp;fix</source>
        <translation>해결책 적용(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Next lesson</source>
        <translation>다음 레슨(&amp;N)</translation>
    </message>
    <message>
        <source>Counter</source>
        <translation>카운터</translation>
    </message>
    <message>
        <source>Jobs done</source>
        <translation>완료한 작업</translation>
    </message>
    <message>
        <source>%1 update is lost</source>
        <translation>업데이트 %1건 유실</translation>
    </message>
    <message>
        <source>%1 updates are lost</source>
        <translation>업데이트 %1건 유실</translation>
    </message>
    <message>
        <source>Both think they hold it</source>
        <translation>둘 다 락을 쥐었다고 믿음</translation>
    </message>
    <message>
        <source>After: %1</source>
        <translation>먼저 실행한 명령: %1</translation>
    </message>
    <message>
        <source>Called with: %1</source>
        <translation>호출 인자: %1</translation>
    </message>
    <message>
        <source>&amp;Run</source>
        <translation>실행(&amp;R)</translation>
    </message>
    <message>
        <source>Show a &amp;solution</source>
        <translation>풀이 보기(&amp;S)</translation>
    </message>
    <message>
        <source>Start this step &amp;over</source>
        <translation>이 단계 다시 시작(&amp;O)</translation>
    </message>
    <message>
        <source>&amp;Next</source>
        <translation>다음(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Previous</source>
        <translation>이전(&amp;P)</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>단계</translation>
    </message>
    <message>
        <source>Exercise</source>
        <translation>연습 문제</translation>
    </message>
    <message>
        <source>Predict, then run</source>
        <translation>예측한 뒤 실행</translation>
    </message>
    <message>
        <source>Each run starts on an empty server.</source>
        <translation>매번 빈 서버에서 실행합니다.</translation>
    </message>
    <message>
        <source>Each run starts after: %1</source>
        <translation>매번 먼저 실행하는 명령: %1</translation>
    </message>
    <message>
        <source>Your own experiment</source>
        <translation>자유 실험</translation>
    </message>
    <message>
        <source>This server differs from the lesson</source>
        <translation>이 서버는 레슨과 다르게 동작합니다</translation>
    </message>
    <message>
        <source>As you predicted</source>
        <translation>예측이 맞았습니다</translation>
    </message>
    <message>
        <source>Not what you predicted</source>
        <translation>예측과 다릅니다</translation>
    </message>
    <message>
        <source>Sequence diagram</source>
        <translation>시퀀스 다이어그램</translation>
    </message>
    <message>
        <source>Open the sandbox</source>
        <translation>샌드박스 열기</translation>
    </message>
    <message>
        <source>The sandbox could not start</source>
        <translation>샌드박스를 시작하지 못했습니다</translation>
    </message>
    <message>
        <source>You can still connect to a server of your own, at the top left.</source>
        <translation>왼쪽 위에서 직접 서버에 연결할 수는 있습니다.</translation>
    </message>
    <message>
        <source>Choose a connection at the top left, or paste a URL there.</source>
        <translation>왼쪽 위에서 연결을 선택하거나 URL을 붙여 넣으세요.</translation>
    </message>
    <message>
        <source>No node can be read, so the locks are unknown</source>
        <translation>읽을 수 있는 노드가 없어 락 상태를 알 수 없습니다</translation>
    </message>
    <message>
        <source>They appear here as they are found.</source>
        <translation>찾는 대로 여기에 표시됩니다.</translation>
    </message>
    <message>
        <source>Clear the filter</source>
        <translation>필터 지우기</translation>
    </message>
    <message>
        <source>Show all locks</source>
        <translation>모든 락 보기</translation>
    </message>
    <message>
        <source>Only keys that match %1.</source>
        <translation>%1 패턴과 일치하는 키만 검색했습니다.</translation>
    </message>
    <message>
        <source>If your locks have plain names and values, add their pattern. Begin it with * if your client prefixes its keys.</source>
        <translation>락의 이름과 값에 특징이 없다면 패턴을 추가하세요. 클라이언트가 키에 접두사를 붙인다면 패턴을 *로 시작하세요.</translation>
    </message>
    <message>
        <source>Show %1 possible lock</source>
        <translation>락 후보 %1개 보기</translation>
    </message>
    <message>
        <source>Show %1 possible locks</source>
        <translation>락 후보 %1개 보기</translation>
    </message>
    <message>
        <source>Examine every key</source>
        <translation>모든 키 검사</translation>
    </message>
    <message>
        <source>Add a pattern…</source>
        <translation>패턴 추가…</translation>
    </message>
    <message>
        <source>No locks found</source>
        <translation>락을 찾지 못했습니다</translation>
    </message>
    <message>
        <source>Groups of locks</source>
        <translation>락 그룹</translation>
    </message>
    <message>
        <source>Held now</source>
        <translation>현재 보유</translation>
    </message>
    <message>
        <source>With findings</source>
        <translation>진단 있음</translation>
    </message>
    <message>
        <source>Waiters</source>
        <translation>대기자</translation>
    </message>
    <message>
        <source>Seen taken</source>
        <translation>관찰된 획득</translation>
    </message>
    <message>
        <source>Mean hold</source>
        <translation>평균 보유</translation>
    </message>
    <message>
        <source>Longest hold</source>
        <translation>최장 보유</translation>
    </message>
    <message>
        <source>Key prefix</source>
        <translation>키 접두사</translation>
    </message>
    <message>
        <source>count %1</source>
        <translation>횟수 %1</translation>
    </message>
    <message>
        <source>new owner</source>
        <translation>새 소유자</translation>
    </message>
    <message>
        <source>our write</source>
        <translation>Lockscope가 변경</translation>
    </message>
    <message>
        <source>failover</source>
        <translation>장애 조치</translation>
    </message>
    <message>
        <source>Lease over time</source>
        <translation>시간에 따른 리스</translation>
    </message>
    <message>
        <source>now</source>
        <translation>지금</translation>
    </message>
    <message>
        <source>not watching</source>
        <translation>관찰 안 함</translation>
    </message>
    <message>
        <source>node down</source>
        <translation>노드 다운</translation>
    </message>
    <message>
        <source>Why is this a lock?</source>
        <translation>락으로 판단한 이유</translation>
    </message>
    <message>
        <source>Treat keys like this as locks…</source>
        <translation>이런 키를 락으로 취급…</translation>
    </message>
    <message>
        <source>Not a lock</source>
        <translation>락 아님</translation>
    </message>
    <message>
        <source>Copy the key</source>
        <translation>키 복사</translation>
    </message>
    <message>
        <source>Copy the owner</source>
        <translation>소유자 복사</translation>
    </message>
    <message>
        <source>Save an incident report…</source>
        <translation>장애 보고서 저장…</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>일시 정지</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>내보내기…</translation>
    </message>
    <message>
        <source>Cancel the search</source>
        <translation>검색 취소</translation>
    </message>
    <message>
        <source>Search settings…</source>
        <translation>검색 설정…</translation>
    </message>
    <message>
        <source>since %1</source>
        <translation>%1부터</translation>
    </message>
    <message>
        <source>not listening</source>
        <translation>구독 안 함</translation>
    </message>
    <message>
        <source>until %1</source>
        <translation>%1까지</translation>
    </message>
    <message>
        <source>By node</source>
        <translation>노드별</translation>
    </message>
    <message>
        <source>Holders and waiters</source>
        <translation>소유자와 대기자</translation>
    </message>
    <message>
        <source>No lock is selected</source>
        <translation>선택한 락이 없습니다</translation>
    </message>
    <message>
        <source>%1 locks are selected</source>
        <translation>락 %1개를 선택했습니다</translation>
    </message>
    <message>
        <source>Select one to see who holds it, its history, and how to release it.</source>
        <translation>락을 선택하면 소유자, 이력, 해제 방법을 볼 수 있습니다.</translation>
    </message>
    <message>
        <source>Force release shows a preview of them all before it writes.</source>
        <translation>강제 해제는 쓰기 전에 전체 미리 보기를 보여 줍니다.</translation>
    </message>
    <message>
        <source>Possibly a lock (%1)</source>
        <translation>락 후보(%1)</translation>
    </message>
    <message>
        <source>Gone for %1.</source>
        <translation>%1 전에 사라졌습니다.</translation>
    </message>
    <message>
        <source>no TTL</source>
        <translation>TTL 없음</translation>
    </message>
    <message>
        <source>read %1 ago</source>
        <translation>%1 전에 읽음</translation>
    </message>
    <message>
        <source>last seen: %1</source>
        <translation>마지막 확인: %1</translation>
    </message>
    <message>
        <source>held</source>
        <translation>보유했음</translation>
    </message>
    <message>
        <source>reads</source>
        <translation>읽는 중</translation>
    </message>
    <message>
        <source>holds</source>
        <translation>보유 중</translation>
    </message>
    <message>
        <source>waits, no. %1</source>
        <translation>대기 %1번</translation>
    </message>
    <message>
        <source>waits</source>
        <translation>대기 중</translation>
    </message>
    <message>
        <source>%1 client listens for its release</source>
        <translation>클라이언트 %1개가 해제 알림을 구독 중</translation>
    </message>
    <message>
        <source>%1 clients listen for its release</source>
        <translation>클라이언트 %1개가 해제 알림을 구독 중</translation>
    </message>
    <message>
        <source>Count</source>
        <translation>횟수</translation>
    </message>
    <message>
        <source>Lease left</source>
        <translation>남은 리스</translation>
    </message>
    <message>
        <source>Nodes</source>
        <translation>노드</translation>
    </message>
    <message>
        <source>Format</source>
        <translation>형식</translation>
    </message>
    <message>
        <source>Finding</source>
        <translation>진단</translation>
    </message>
    <message>
        <source>Redis stores no count for this kind of lock.</source>
        <translation>이런 락은 Redis에 횟수를 저장하지 않습니다.</translation>
    </message>
    <message>
        <source>Read %1 ago.</source>
        <translation>%1 전에 읽었습니다.</translation>
    </message>
    <message>
        <source>Locks</source>
        <translation>락</translation>
    </message>
    <message>
        <source>Filter</source>
        <translation>필터</translation>
    </message>
    <message>
        <source>Show every group again</source>
        <translation>모든 그룹 다시 보기</translation>
    </message>
    <message>
        <source>Grouping</source>
        <translation>그룹화</translation>
    </message>
    <message>
        <source>Each lock</source>
        <translation>락별</translation>
    </message>
    <message>
        <source>By owner</source>
        <translation>소유자별</translation>
    </message>
    <message>
        <source>By key prefix</source>
        <translation>키 접두사별</translation>
    </message>
    <message>
        <source>More</source>
        <translation>더 보기</translation>
    </message>
    <message>
        <source>Copy URL</source>
        <translation>URL 복사</translation>
    </message>
    <message>
        <source>Stop this node</source>
        <translation>이 노드 중지</translation>
    </message>
    <message>
        <source>Start this node</source>
        <translation>이 노드 시작</translation>
    </message>
    <message>
        <source>PAUSED: the table is as it was %1 ago</source>
        <translation>일시 정지: %1 전의 표입니다</translation>
    </message>
    <message>
        <source>connecting…</source>
        <translation>연결 중…</translation>
    </message>
    <message>
        <source>replica</source>
        <translation>레플리카</translation>
    </message>
    <message>
        <source>Search settings</source>
        <translation>검색 설정</translation>
    </message>
    <message>
        <source>Keys</source>
        <translation>키</translation>
    </message>
    <message>
        <source>Pattern (empty it to remove the rule)</source>
        <translation>패턴(비우면 규칙 제거)</translation>
    </message>
    <message>
        <source>&amp;Add a pattern</source>
        <translation>패턴 추가(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;These keys are locks</source>
        <translation>락으로 볼 키(&amp;T)</translation>
    </message>
    <message>
        <source>These keys are &amp;not locks</source>
        <translation>락으로 보지 않을 키(&amp;N)</translation>
    </message>
    <message>
        <source>Long-held, when renewed for</source>
        <translation>장기 보유: 갱신이 이어진 시간</translation>
    </message>
    <message>
        <source>A rising count, when it has not fallen for</source>
        <translation>횟수 계속 증가: 줄지 않은 시간</translation>
    </message>
    <message>
        <source>A stalled queue, when it has not moved for</source>
        <translation>대기열 정체: 움직이지 않은 시간</translation>
    </message>
    <message>
        <source>Not replicated, when a replica lags for</source>
        <translation>복제 안 됨: 레플리카 지연 시간</translation>
    </message>
    <message>
        <source>A Redlock acquisition may take</source>
        <translation>Redlock 획득 허용 시간</translation>
    </message>
    <message>
        <source>Pattern</source>
        <translation>패턴</translation>
    </message>
    <message>
        <source>Show</source>
        <translation>보기</translation>
    </message>
    <message>
        <source>Search progress</source>
        <translation>검색 진행률</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>검색</translation>
    </message>
    <message>
        <source>What may be missing</source>
        <translation>빠졌을 수 있는 것</translation>
    </message>
    <message>
        <source>All locks</source>
        <translation>모든 락</translation>
    </message>
    <message>
        <source>Need attention</source>
        <translation>주의 필요</translation>
    </message>
    <message>
        <source>With waiters</source>
        <translation>대기자 있음</translation>
    </message>
    <message>
        <source>Possible locks</source>
        <translation>락 후보</translation>
    </message>
    <message>
        <source>Recently gone</source>
        <translation>최근 사라짐</translation>
    </message>
    <message>
        <source>%1 caveat…</source>
        <translation>유의 사항 %1개…</translation>
    </message>
    <message>
        <source>%1 caveats…</source>
        <translation>유의 사항 %1개…</translation>
    </message>
    <message>
        <source>&amp;Connection</source>
        <translation>연결(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>종료(&amp;Q)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>보기(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>도움말(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;About Lockscope</source>
        <translation>Lockscope 정보(&amp;A)</translation>
    </message>
    <message>
        <source>Screens</source>
        <translation>화면</translation>
    </message>
    <message>
        <source>Lockscope %1 shows, explains and safely releases the locks on Redis.

It is free software under the GNU General Public License, version 3.</source>
        <translation>Lockscope %1 — Redis의 락을 보여 주고, 설명하고, 안전하게 해제합니다.

GNU 일반 공중 사용 허가서(GPL) 버전 3을 따르는 자유 소프트웨어입니다.</translation>
    </message>
    <message>
        <source>About Lockscope</source>
        <translation>Lockscope 정보</translation>
    </message>
    <message>
        <source>Script and arguments</source>
        <translation>스크립트와 인자</translation>
    </message>
    <message>
        <source>Force &amp;release…</source>
        <translation>강제 해제(&amp;R)…</translation>
    </message>
    <message>
        <source>Open in &amp;workbench</source>
        <translation>워크벤치에서 열기(&amp;W)</translation>
    </message>
    <message>
        <source>&amp;Drop one hold…</source>
        <translation>횟수 1 줄이기(&amp;D)…</translation>
    </message>
    <message>
        <source>Set an e&amp;xpiry…</source>
        <translation>만료 설정(&amp;X)…</translation>
    </message>
    <message>
        <source>Remove the first waiter…</source>
        <translation>첫 대기자 제거…</translation>
    </message>
    <message>
        <source>Wake the waiters of a lock that is gone…</source>
        <translation>사라진 락의 대기자 깨우기…</translation>
    </message>
    <message>
        <source>Release all that this &amp;owner holds…</source>
        <translation>소유자의 락 모두 해제(&amp;O)…</translation>
    </message>
    <message>
        <source>Nothing was changed</source>
        <translation>아무것도 바꾸지 않았습니다</translation>
    </message>
    <message>
        <source>Release %1</source>
        <translation>%1 해제</translation>
    </message>
    <message>
        <source>No script</source>
        <translation>스크립트 없음</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>취소</translation>
    </message>
    <message>
        <source>%1 on %2</source>
        <translation>%1 — %2</translation>
    </message>
    <message>
        <source>Holders to act on</source>
        <translation>대상 소유자</translation>
    </message>
    <message>
        <source>Remark</source>
        <translation>비고</translation>
    </message>
    <message>
        <source>&amp;Expire in</source>
        <translation>만료까지(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Note</source>
        <translation>메모(&amp;N)</translation>
    </message>
    <message>
        <source>%1 (%2 of %3)</source>
        <translation>%1 (%2/%3)</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>중지</translation>
    </message>
    <message>
        <source>Working…</source>
        <translation>처리 중…</translation>
    </message>
    <message>
        <source>Working… %1 of %2</source>
        <translation>처리 중… %1/%2</translation>
    </message>
    <message>
        <source>Continue…</source>
        <translation>계속…</translation>
    </message>
    <message>
        <source>&amp;Key</source>
        <translation>키(&amp;K)</translation>
    </message>
    <message>
        <source>&amp;Library</source>
        <translation>라이브러리(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Server</source>
        <translation>서버(&amp;S)</translation>
    </message>
    <message>
        <source>not used</source>
        <translation>미사용</translation>
    </message>
    <message>
        <source>line %1</source>
        <translation>%1행</translation>
    </message>
    <message>
        <source>lines %1, %2</source>
        <translation>%1, %2행</translation>
    </message>
    <message>
        <source>%1 · a string</source>
        <translation>%1 · 문자열</translation>
    </message>
    <message>
        <source>A string of %1 byte</source>
        <translation>%1바이트 문자열</translation>
    </message>
    <message>
        <source>A string of %1 bytes</source>
        <translation>%1바이트 문자열</translation>
    </message>
    <message>
        <source>Write \n for a new line, \xff for any byte, and \\ for a backslash.</source>
        <translation>줄 바꿈은 \n, 임의의 바이트는 \xff, 백슬래시는 \\로 씁니다.</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>추가</translation>
    </message>
    <message>
        <source>Edit as several lines…</source>
        <translation>여러 줄로 편집…</translation>
    </message>
    <message>
        <source>Move up</source>
        <translation>위로 이동</translation>
    </message>
    <message>
        <source>Move down</source>
        <translation>아래로 이동</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>제거</translation>
    </message>
    <message>
        <source>+ Add</source>
        <translation>+ 추가</translation>
    </message>
    <message>
        <source>Add a value to %1</source>
        <translation>%1에 값 추가</translation>
    </message>
    <message>
        <source>Write \xff for any byte, and \\ for a backslash.</source>
        <translation>임의의 바이트는 \xff, 백슬래시는 \\로 씁니다.</translation>
    </message>
    <message>
        <source>Command line</source>
        <translation>명령줄</translation>
    </message>
    <message>
        <source>Too long to show here. &quot;Copy as&quot; gives the whole line, and pasting still works.</source>
        <translation>너무 길어 표시할 수 없습니다. &quot;형식별 복사&quot;로 전체를 복사할 수 있고 붙여넣기도 됩니다.</translation>
    </message>
    <message>
        <source>EVAL ‹script›</source>
        <translation>EVAL ‹스크립트›</translation>
    </message>
    <message>
        <source>numkeys</source>
        <translation>numkeys</translation>
    </message>
    <message>
        <source>◂ drag, or arrow keys ▸</source>
        <translation>◂ 끌기 또는 화살표 키 ▸</translation>
    </message>
    <message>
        <source>◂ drag ▸</source>
        <translation>◂ 끌기 ▸</translation>
    </message>
    <message>
        <source>%1–%2 of %3</source>
        <translation>%3개 중 %1–%2</translation>
    </message>
    <message>
        <source>Match case</source>
        <translation>대소문자 구분</translation>
    </message>
    <message>
        <source>Find</source>
        <translation>찾기</translation>
    </message>
    <message>
        <source>Replace with</source>
        <translation>바꿀 내용</translation>
    </message>
    <message>
        <source>Next</source>
        <translation>다음</translation>
    </message>
    <message>
        <source>Previous</source>
        <translation>이전</translation>
    </message>
    <message>
        <source>Replace</source>
        <translation>바꾸기</translation>
    </message>
    <message>
        <source>Replace all</source>
        <translation>모두 바꾸기</translation>
    </message>
    <message>
        <source>Not found</source>
        <translation>찾지 못함</translation>
    </message>
    <message>
        <source>%1 replaced</source>
        <translation>%1개 바꿈</translation>
    </message>
    <message>
        <source>Findings and fixes</source>
        <translation>진단과 수정</translation>
    </message>
    <message>
        <source>Lua script</source>
        <translation>Lua 스크립트</translation>
    </message>
    <message>
        <source>Node to run on</source>
        <translation>실행할 노드</translation>
    </message>
    <message>
        <source>The node to run on. In a Cluster, a script that has keys goes to the node that owns them.</source>
        <translation>실행할 노드입니다. 클러스터에서는 키가 있는 스크립트를 그 키를 가진 노드로 보냅니다.</translation>
    </message>
    <message>
        <source>nil</source>
        <translation>nil</translation>
    </message>
    <message>
        <source>status</source>
        <translation>상태</translation>
    </message>
    <message>
        <source>error</source>
        <translation>오류</translation>
    </message>
    <message>
        <source>integer</source>
        <translation>정수</translation>
    </message>
    <message>
        <source>string</source>
        <translation>문자열</translation>
    </message>
    <message>
        <source>array</source>
        <translation>배열</translation>
    </message>
    <message>
        <source>%1 item</source>
        <translation>항목 %1개</translation>
    </message>
    <message>
        <source>%1 items</source>
        <translation>항목 %1개</translation>
    </message>
    <message>
        <source>Reply, as a tree</source>
        <translation>응답 트리</translation>
    </message>
    <message>
        <source>Reply</source>
        <translation>응답</translation>
    </message>
    <message>
        <source>Run the script to see its reply here.</source>
        <translation>스크립트를 실행하면 여기에 응답이 표시됩니다.</translation>
    </message>
    <message>
        <source>from a private copy; your server is unchanged</source>
        <translation>전용 사본의 응답, 실제 서버는 그대로</translation>
    </message>
    <message>
        <source>Only the start of this reply is shown. lockscope-cli eval prints all of it.</source>
        <translation>응답의 앞부분만 표시합니다. 전체는 lockscope-cli eval로 출력할 수 있습니다.</translation>
    </message>
    <message>
        <source>In Lua it was %1</source>
        <translation>Lua에서의 값: %1</translation>
    </message>
    <message>
        <source>Calls</source>
        <translation>호출</translation>
    </message>
    <message>
        <source>Changes</source>
        <translation>변경</translation>
    </message>
    <message>
        <source>The script made no calls.</source>
        <translation>스크립트가 아무것도 호출하지 않았습니다.</translation>
    </message>
    <message>
        <source>A dry run lists each redis.call here, with its reply.</source>
        <translation>모의 실행을 하면 각 redis.call과 응답이 여기에 표시됩니다.</translation>
    </message>
    <message>
        <source>The script used no keys.</source>
        <translation>스크립트가 키를 사용하지 않았습니다.</translation>
    </message>
    <message>
        <source>A dry run shows each key here, before and after.</source>
        <translation>모의 실행을 하면 각 키의 전후 상태가 여기에 표시됩니다.</translation>
    </message>
    <message>
        <source>unchanged</source>
        <translation>변경 없음</translation>
    </message>
    <message>
        <source>No calls so far.</source>
        <translation>아직 호출이 없습니다.</translation>
    </message>
    <message>
        <source>How numkeys splits the arguments</source>
        <translation>numkeys가 인자를 나누는 방식</translation>
    </message>
    <message>
        <source>You pasted %1 commands. Choose one of the first 40:</source>
        <translation>명령 %1개를 붙여 넣었습니다. 처음 40개 중 하나를 선택하세요:</translation>
    </message>
    <message>
        <source>You pasted %1 commands. Choose one:</source>
        <translation>명령 %1개를 붙여 넣었습니다. 하나를 선택하세요:</translation>
    </message>
    <message>
        <source>There is no connection. Connect to a server, or start the sandbox.</source>
        <translation>연결이 없습니다. 서버에 연결하거나 샌드박스를 시작하세요.</translation>
    </message>
    <message>
        <source>Dry run</source>
        <translation>모의 실행</translation>
    </message>
    <message>
        <source>Use the sandbox</source>
        <translation>샌드박스 사용</translation>
    </message>
    <message>
        <source>This connection is read-only.</source>
        <translation>읽기 전용 연결입니다.</translation>
    </message>
    <message>
        <source>Running…</source>
        <translation>실행 중…</translation>
    </message>
    <message>
        <source>Running on a private copy of the keys…</source>
        <translation>키의 전용 사본에서 실행 중…</translation>
    </message>
    <message>
        <source>Redis reads it once the script has run for its time limit, 5 s by default.</source>
        <translation>Redis는 스크립트가 제한 시간(기본 5초)을 넘긴 뒤에 이 명령을 읽습니다.</translation>
    </message>
    <message>
        <source>The script is still running.</source>
        <translation>스크립트가 아직 실행 중입니다.</translation>
    </message>
    <message>
        <source>Stop waiting</source>
        <translation>대기 중단</translation>
    </message>
    <message>
        <source>A key was not copied.</source>
        <translation>복사하지 않은 키가 있습니다.</translation>
    </message>
    <message>
        <source>Copy it anyway</source>
        <translation>그래도 복사</translation>
    </message>
    <message>
        <source>The node does not have this script yet.</source>
        <translation>노드에 아직 이 스크립트가 없습니다.</translation>
    </message>
    <message>
        <source>Lua scripts (*.lua *.LUA)</source>
        <translation>Lua 스크립트 (*.lua *.LUA)</translation>
    </message>
    <message>
        <source>All files (*)</source>
        <translation>모든 파일 (*)</translation>
    </message>
    <message>
        <source>Open scripts</source>
        <translation>스크립트 열기</translation>
    </message>
    <message>
        <source>Example</source>
        <translation>예제</translation>
    </message>
    <message>
        <source>Untitled %1</source>
        <translation>제목 없음 %1</translation>
    </message>
    <message>
        <source>Not opened</source>
        <translation>열지 못함</translation>
    </message>
    <message>
        <source>Another program has changed %1. Replace its changes with yours?</source>
        <translation>다른 프로그램이 %1 파일을 변경했습니다. 지금 내용으로 덮어쓰시겠습니까?</translation>
    </message>
    <message>
        <source>Workbench</source>
        <translation>워크벤치</translation>
    </message>
    <message>
        <source>Close this script</source>
        <translation>이 스크립트 닫기</translation>
    </message>
    <message>
        <source>&amp;Dry run</source>
        <translation>모의 실행(&amp;D)</translation>
    </message>
    <message>
        <source>De&amp;bug</source>
        <translation>디버그(&amp;B)</translation>
    </message>
    <message>
        <source>Load with SCRIPT LOAD</source>
        <translation>SCRIPT LOAD로 로드</translation>
    </message>
    <message>
        <source>Run with EVALSHA</source>
        <translation>EVALSHA로 실행</translation>
    </message>
    <message>
        <source>Continue</source>
        <translation>계속</translation>
    </message>
    <message>
        <source>Toggle breakpoint</source>
        <translation>중단점 전환</translation>
    </message>
    <message>
        <source>&amp;Copy as</source>
        <translation>형식별 복사(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;History</source>
        <translation>실행 기록(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;New script</source>
        <translation>새 스크립트(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Open…</source>
        <translation>열기(&amp;O)…</translation>
    </message>
    <message>
        <source>Save &amp;as…</source>
        <translation>다른 이름으로 저장(&amp;A)…</translation>
    </message>
    <message>
        <source>Close script</source>
        <translation>스크립트 닫기</translation>
    </message>
    <message>
        <source>Next script</source>
        <translation>다음 스크립트</translation>
    </message>
    <message>
        <source>Previous script</source>
        <translation>이전 스크립트</translation>
    </message>
    <message>
        <source>New script</source>
        <translation>새 스크립트</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>편집(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Find and replace</source>
        <translation>찾기 및 바꾸기(&amp;F)</translation>
    </message>
    <message>
        <source>Find next</source>
        <translation>다음 찾기</translation>
    </message>
    <message>
        <source>Find previous</source>
        <translation>이전 찾기</translation>
    </message>
    <message>
        <source>Toggle &amp;comment</source>
        <translation>주석 전환(&amp;C)</translation>
    </message>
    <message>
        <source>Apply the nearest fix</source>
        <translation>가장 가까운 수정 적용</translation>
    </message>
    <message>
        <source>Move the divider left</source>
        <translation>구분선 왼쪽으로 이동</translation>
    </message>
    <message>
        <source>Move the divider right</source>
        <translation>구분선 오른쪽으로 이동</translation>
    </message>
    <message>
        <source>Larger script text</source>
        <translation>스크립트 글자 크게</translation>
    </message>
    <message>
        <source>Smaller script text</source>
        <translation>스크립트 글자 작게</translation>
    </message>
    <message>
        <source>Run of %1</source>
        <translation>%1 실행</translation>
    </message>
    <message>
        <source>Nothing has run yet</source>
        <translation>실행 기록 없음</translation>
    </message>
    <message>
        <source>Clear the history</source>
        <translation>실행 기록 지우기</translation>
    </message>
    <message>
        <source>A private copy from %1</source>
        <translation>%1의 전용 사본</translation>
    </message>
    <message>
        <source>no reply</source>
        <translation>응답 없음</translation>
    </message>
    <message>
        <source>%1 (on a copy)</source>
        <translation>%1 (사본에서)</translation>
    </message>
    <message>
        <source>Every arrow is a real command. Predict, then press Step or Play.</source>
        <translation>화살표는 모두 실제 명령입니다. 예측한 다음 &apos;한 단계&apos;나 &apos;재생&apos;을 누르세요.</translation>
    </message>
    <message>
        <source>The Cluster is down, so locks cannot be read.</source>
        <translation>클러스터가 중단되어 락을 읽을 수 없습니다.</translation>
    </message>
    <message>
        <source>This line runs redis-cli on another machine. Give an address that can be reached from here, or use the SSH tunnel.</source>
        <translation>이 줄은 다른 컴퓨터에서 redis-cli를 실행합니다. 여기서 접근할 수 있는 주소를 입력하거나 SSH 터널을 사용하세요.</translation>
    </message>
    <message>
        <source>It is being renewed, so waiting will not help: a client is probably configured with only part of the set.</source>
        <translation>계속 갱신되고 있어 기다려도 풀리지 않습니다. 일부 노드만 설정된 클라이언트가 있는 것으로 보입니다.</translation>
    </message>
    <message>
        <source>Release each owner that has no majority, or wait for its lease to end.</source>
        <translation>과반이 없는 소유자를 해제하거나 리스가 끝나기를 기다리세요.</translation>
    </message>
    <message>
        <source>Now</source>
        <translation>현재</translation>
    </message>
    <message>
        <source>After the ? of a URL, write an @ as %1.</source>
        <translation>URL의 ? 뒤에서는 @ 대신 %1 표기를 쓰세요.</translation>
    </message>
    <message>
        <source>%1; elsewhere: %2</source>
        <translation>%1, 나머지 노드: %2</translation>
    </message>
    <message>
        <source>The command is for database %1, and the connection is to database %2. Connect to that database, or edit the command line to run it here.</source>
        <translation>이 명령은 데이터베이스 %1용인데 현재 연결은 데이터베이스 %2입니다. 그 데이터베이스에 연결하거나, 여기서 실행하려면 명령줄을 수정하세요.</translation>
    </message>
    <message>
        <source>A healthy lock was released too, so two workers may have run at once. Start a new drill.</source>
        <translation>정상인 락도 해제되어 워커 둘이 동시에 작업했을 수 있습니다. 새 실습을 시작하세요.</translation>
    </message>
    <message>
        <source>Edit this connection…</source>
        <translation>이 연결 편집…</translation>
    </message>
    <message>
        <source>on %1 of %2 nodes</source>
        <translation>노드 %2개 중 %1개</translation>
    </message>
    <message>
        <source>Only if the Sentinels have their own</source>
        <translation>Sentinel에 별도 비밀번호가 있을 때만</translation>
    </message>
    <message>
        <source>from before your last change</source>
        <translation>마지막 수정 전의 응답</translation>
    </message>
    <message>
        <source>Warnings</source>
        <translation>경고</translation>
    </message>
    <message>
        <source>The progress of a search is unknown.</source>
        <translation>검색 진행률을 알 수 없습니다.</translation>
    </message>
    <message>
        <source>If the Sentinels have a password of their own, give it under Network in the connection&apos;s settings, or end the URL with ?sentinel_password=….</source>
        <translation>Sentinel에 별도의 비밀번호가 있다면 연결 설정의 네트워크 탭에 입력하거나 URL 끝에 ?sentinel_password=…를 붙이세요.</translation>
    </message>
    <message>
        <source>DistributedLock RW</source>
        <translation>DistributedLock 읽기/쓰기</translation>
    </message>
    <message>
        <source>Redisson RW</source>
        <translation>Redisson 읽기/쓰기</translation>
    </message>
    <message>
        <source>Saved as %1</source>
        <translation>%1에 저장했습니다.</translation>
    </message>
    <message>
        <source>Copied to the clipboard.</source>
        <translation>클립보드에 복사했습니다.</translation>
    </message>
    <message>
        <source>&amp;Journal</source>
        <translation>저널(&amp;J)</translation>
    </message>
    <message>
        <source>%1 master</source>
        <translation>%1 마스터</translation>
    </message>
    <message>
        <source>%1 replica</source>
        <translation>%1 레플리카</translation>
    </message>
    <message>
        <source>&amp;Lessons</source>
        <translation>레슨(&amp;L)</translation>
    </message>
    <message>
        <source>Forget</source>
        <translation>초기화</translation>
    </message>
    <message>
        <source>&amp;Locks</source>
        <translation>락(&amp;L)</translation>
    </message>
    <message>
        <source>Nodes, as read at %1</source>
        <translation>노드(%1에 읽은 상태)</translation>
    </message>
    <message>
        <source>&amp;Workbench</source>
        <translation>워크벤치(&amp;W)</translation>
    </message>
    <message>
        <source>Free since: %1</source>
        <translation>풀린 시각: %1</translation>
    </message>
    <message>
        <source>Action: %1</source>
        <translation>조치: %1</translation>
    </message>
    <message>
        <source>By: %1, through %2</source>
        <translation>실행: %1, 연결 %2</translation>
    </message>
    <message>
        <source>Before, on %1: %2</source>
        <translation>%1의 이전 상태: %2</translation>
    </message>
    <message>
        <source>not bound: %1</source>
        <translation>값 없음: %1</translation>
    </message>
    <message>
        <source>Sets two keys in one atomic step. Drag the divider to see what numkeys does.</source>
        <translation>키 두 개를 원자적으로 설정합니다. 구분선을 끌어 numkeys의 역할을 확인하세요.</translation>
    </message>
    <message>
        <source>%1 has changes that are not saved.</source>
        <translation>%1에 저장하지 않은 변경이 있습니다.</translation>
    </message>
    <message>
        <source>&amp;Discard</source>
        <translation>버리기(&amp;D)</translation>
    </message>
    <message>
        <source>Partial coverage: several servers answer at %1, as behind a load balancer, and only one of them is searched. Connect to the servers themselves.</source>
        <translation>일부만 검색: 로드 밸런서 뒤에서처럼 %1 주소에서 여러 서버가 응답하는데, 그중 하나만 검색합니다. 각 서버에 직접 연결하세요.</translation>
    </message>
    <message>
        <source>The setting for TLS must be true or false.</source>
        <translation>TLS 설정은 true 또는 false여야 합니다.</translation>
    </message>
    <message>
        <source>Partial coverage: %1 also leads to a server that is not known to be part of this Cluster. Connect to the servers themselves.</source>
        <translation>일부만 검색: %1 주소는 이 클러스터에 속하는지 알 수 없는 서버로도 연결됩니다. 각 서버에 직접 연결하세요.</translation>
    </message>
    <message>
        <source>%1 lists a replica at %2, but the server there is not its replica.</source>
        <translation>%1의 레플리카 목록에 %2 주소가 있지만, 그 주소의 서버는 레플리카가 아닙니다.</translation>
    </message>
    <message>
        <source>%1 lists a replica at %2, but the server there refuses the login.</source>
        <translation>%1의 레플리카 목록에 %2 주소가 있지만, 그 주소의 서버가 로그인을 거부합니다.</translation>
    </message>
    <message>
        <source>Stale: the lock cannot be read now. When it last could:</source>
        <translation>오래된 정보: 지금은 이 락을 읽을 수 없습니다. 마지막으로 읽었을 때:</translation>
    </message>
    <message>
        <source>Broken count</source>
        <translation>잘못된 횟수</translation>
    </message>
    <message>
        <source>Release it.</source>
        <translation>해제하세요.</translation>
    </message>
    <message>
        <source>Overwritten, after being seen held for %1.</source>
        <translation>덮어쓰였습니다(관찰된 보유 시간 %1).</translation>
    </message>
    <message>
        <source>at least %1</source>
        <translation>%1 이상</translation>
    </message>
    <message>
        <source>If the address is a load balancer&apos;s, connect to the servers themselves.</source>
        <translation>로드 밸런서의 주소라면 각 서버에 직접 연결하세요.</translation>
    </message>
    <message>
        <source>A unix socket cannot be reached through the SSH tunnel. Forward it with ssh -L, and connect to the local end.</source>
        <translation>유닉스 소켓에는 SSH 터널로 연결할 수 없습니다. ssh -L로 포워딩한 뒤 로컬 쪽에 연결하세요.</translation>
    </message>
    <message>
        <source>it is a unix socket</source>
        <translation>유닉스 소켓입니다</translation>
    </message>
    <message>
        <source>Put a space, a comma or a semicolon between URLs.</source>
        <translation>URL 사이에 공백, 쉼표 또는 세미콜론을 넣으세요.</translation>
    </message>
    <message>
        <source>%1 (database %2)</source>
        <translation>%1 (데이터베이스 %2)</translation>
    </message>
    <message>
        <source>On %1, the hashes and the keys that are named like locks were examined, and no others, because %2.</source>
        <translation>%1에서는 해시와 락처럼 보이는 이름의 키만 검사했습니다. 이유: %2.</translation>
    </message>
    <message>
        <source>Slots moved during the search, and a key that moved may have been missed.</source>
        <translation>검색 중에 슬롯이 이동하여, 옮겨진 키를 놓쳤을 수 있습니다.</translation>
    </message>
    <message>
        <source>Locks are not found by their waiters. That needs the permission +pubsub|channels.</source>
        <translation>대기자를 통해 락을 찾을 수 없습니다. +pubsub|channels 권한이 필요합니다.</translation>
    </message>
    <message>
        <source>The version, the eviction policy and which databases have keys are unknown. That needs the permission +info.</source>
        <translation>버전과 축출 정책, 키가 있는 데이터베이스를 알 수 없습니다. +info 권한이 필요합니다.</translation>
    </message>
    <message>
        <source>Some locks cannot be read in full. This user must be allowed their companion keys too.</source>
        <translation>일부 락을 온전히 읽을 수 없습니다. 이 사용자에게 짝이 되는 키의 권한도 필요합니다.</translation>
    </message>
    <message>
        <source>names and hashes examined</source>
        <translation>이름과 해시 검사함</translation>
    </message>
    <message>
        <source>searching by name… %1%</source>
        <translation>이름으로 검색 중… %1%</translation>
    </message>
    <message>
        <source>examining hashes… %1%</source>
        <translation>해시 검사 중… %1%</translation>
    </message>
    <message>
        <source>examining matching keys… %1%</source>
        <translation>일치하는 키 검사 중… %1%</translation>
    </message>
    <message>
        <source>examining every key… %1%</source>
        <translation>모든 키 검사 중… %1%</translation>
    </message>
    <message>
        <source>as of %1</source>
        <translation>%1 기준</translation>
    </message>
    <message>
        <source>as of %1 (%2 ago)</source>
        <translation>%1 기준(%2 전)</translation>
    </message>
    <message>
        <source>locks under other names</source>
        <translation>다른 이름의 락</translation>
    </message>
    <message>
        <source>keys that moved between nodes</source>
        <translation>노드 사이를 옮겨 간 키</translation>
    </message>
    <message>
        <source>keys that this user may not read</source>
        <translation>이 사용자가 읽을 수 없는 키</translation>
    </message>
    <message>
        <source>locks past the limit of 100,000</source>
        <translation>한도 100,000개를 넘는 락</translation>
    </message>
    <message>
        <source>keys on the servers that are not searched</source>
        <translation>검색하지 않는 서버의 키</translation>
    </message>
    <message>
        <source>all on %1, which cannot be read</source>
        <translation>읽을 수 없는 %1의 모든 키</translation>
    </message>
    <message>
        <source>all on %1 nodes that cannot be read</source>
        <translation>읽을 수 없는 노드 %1개의 모든 키</translation>
    </message>
    <message>
        <source>the holders of locks that cannot be read in full</source>
        <translation>온전히 읽을 수 없는 락의 소유자</translation>
    </message>
    <message>
        <source>keys that do not match</source>
        <translation>패턴과 일치하지 않는 키</translation>
    </message>
    <message>
        <source>the keys in %1</source>
        <translation>%1의 키</translation>
    </message>
    <message>
        <source>any keys in other databases</source>
        <translation>다른 데이터베이스에 있을 수 있는 키</translation>
    </message>
    <message>
        <source>Looking for locks</source>
        <translation>락을 찾는 중</translation>
    </message>
    <message>
        <source>None found, but the search was partial</source>
        <translation>찾은 락은 없지만 일부만 검색했습니다</translation>
    </message>
    <message>
        <source>Could be missed: %1.</source>
        <translation>놓쳤을 수 있는 것: %1.</translation>
    </message>
    <message>
        <source>data that turned into a lock since %1</source>
        <translation>%1 이후에 락으로 바뀐 데이터</translation>
    </message>
    <message>
        <source>databases %1 and %2 more</source>
        <translation>데이터베이스 %1 외 %2개</translation>
    </message>
    <message>
        <source>database %1</source>
        <translation>데이터베이스 %1</translation>
    </message>
    <message>
        <source>databases %1</source>
        <translation>데이터베이스 %1</translation>
    </message>
    <message>
        <source>changes to known locks are pushed</source>
        <translation>알려진 락의 변경은 푸시로 받음</translation>
    </message>
    <message>
        <source>stale: %1</source>
        <translation>오래된 정보: %1</translation>
    </message>
    <message>
        <source>overwritten after %1</source>
        <translation>%1 후 덮어쓰임</translation>
    </message>
    <message>
        <source>stale: it cannot be read</source>
        <translation>오래된 정보: 읽을 수 없음</translation>
    </message>
    <message>
        <source>SSH login failed</source>
        <translation>SSH 로그인 실패</translation>
    </message>
    <message>
        <source>Not connected: %1</source>
        <translation>연결되지 않음: %1</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>다시 시도</translation>
    </message>
    <message>
        <source>The password also goes to %1.</source>
        <translation>비밀번호는 %1에도 전송됩니다.</translation>
    </message>
    <message>
        <source>Otherwise the password also goes to each node that the server announces. Test lists them.</source>
        <translation>선택하지 않으면 서버가 알려 주는 각 노드에도 비밀번호가 전송됩니다. 테스트를 하면 그 목록이 나옵니다.</translation>
    </message>
    <message>
        <source>None of these among the locks that were found</source>
        <translation>찾은 락 중에는 해당하는 것이 없습니다</translation>
    </message>
    <message>
        <source>Search again</source>
        <translation>다시 검색</translation>
    </message>
    <message>
        <source>Search every database</source>
        <translation>모든 데이터베이스 검색</translation>
    </message>
    <message>
        <source>%1 cannot be read</source>
        <translation>%1 키를 읽을 수 없음</translation>
    </message>
    <message>
        <source>for %1: %2</source>
        <translation>%1 동안: %2</translation>
    </message>
    <message>
        <source>not searched: %1</source>
        <translation>검색하지 않음: %1</translation>
    </message>
    <message>
        <source>Start each URL with its scheme, such as redis://. In a password, write @ as %40.</source>
        <translation>URL마다 redis:// 같은 스킴으로 시작하세요. 비밀번호 안의 @는 %40으로 적으세요.</translation>
    </message>
    <message>
        <source>This may be a setting and its value, or two hosts. Write a setting as “password: …”, and put commas between hosts.</source>
        <translation>설정과 그 값일 수도, 호스트 두 개일 수도 있습니다. 설정은 “password: …”처럼 적고, 호스트 사이에는 쉼표를 넣으세요.</translation>
    </message>
    <message>
        <source>SCAN ended after about %1 keys, but the server counts %2. A proxy may have ended it early, or cover one shard only. Connect to the servers themselves.</source>
        <translation>SCAN이 키 약 %1개를 돌려주고 끝났는데 서버는 %2개라고 합니다. 프록시가 SCAN을 일찍 끝냈거나 샤드 하나만 다루는 것일 수 있습니다. 각 서버에 직접 연결하세요.</translation>
    </message>
    <message>
        <source>A client waits for %1, in this database or another, and this user may not read that key.</source>
        <translation>한 클라이언트가 이 데이터베이스나 다른 데이터베이스의 %1을(를) 기다리는데, 이 사용자는 그 키를 읽을 수 없습니다.</translation>
    </message>
    <message>
        <source>As of %1:</source>
        <translation>%1 기준:</translation>
    </message>
    <message>
        <source>And %1 more.</source>
        <translation>그 밖에 %1건이 더 있습니다.</translation>
    </message>
    <message>
        <source>%1 waits for %2, which %3 holds.</source>
        <translation>%1이(가) %2을(를) 기다리고, 그 락은 %3이(가) 쥐고 있습니다.</translation>
    </message>
    <message>
        <source>This is inferred, and may be wrong: not every wait or thread could be seen.</source>
        <translation>추정이므로 틀릴 수 있습니다. 모든 대기와 스레드를 볼 수는 없었습니다.</translation>
    </message>
    <message>
        <source>Release one lock of the cycle.</source>
        <translation>순환에 속한 락 하나를 해제하세요.</translation>
    </message>
    <message>
        <source>%1 removed %2 while %3 held it.</source>
        <translation>%3이(가) 쥐고 있던 %2을(를) %1이(가) 제거했습니다.</translation>
    </message>
    <message>
        <source>If it dies between the two, the lock never expires.</source>
        <translation>그 사이에 죽으면 락이 영원히 만료되지 않습니다.</translation>
    </message>
    <message>
        <source>Use one command: SET with NX and PX.</source>
        <translation>명령 하나를 쓰세요. NX와 PX를 붙인 SET입니다.</translation>
    </message>
    <message>
        <source>%1 read %2 with one command, and deleted it with another.</source>
        <translation>%1이(가) 명령 하나로 %2을(를) 읽고, 다른 명령으로 삭제했습니다.</translation>
    </message>
    <message>
        <source>Compare and delete in one script.</source>
        <translation>스크립트 하나에서 비교하고 삭제하세요.</translation>
    </message>
    <message>
        <source>Deadlock</source>
        <translation>데드락</translation>
    </message>
    <message>
        <source>Possible deadlock</source>
        <translation>데드락 가능성</translation>
    </message>
    <message>
        <source>Removed another&apos;s lock</source>
        <translation>남의 락을 제거함</translation>
    </message>
    <message>
        <source>Outlived its lease</source>
        <translation>리스보다 오래 일함</translation>
    </message>
    <message>
        <source>Release is not atomic</source>
        <translation>해제가 원자적이지 않음</translation>
    </message>
    <message>
        <source>A waiter starves</source>
        <translation>대기자 기아 상태</translation>
    </message>
    <message>
        <source>A client spins</source>
        <translation>클라이언트가 스핀함</translation>
    </message>
    <message>
        <source>an unknown client</source>
        <translation>알 수 없는 클라이언트</translation>
    </message>
    <message>
        <source>%1, traced at %2</source>
        <translation>%1, %2에 추적됨</translation>
    </message>
    <message>
        <source>Whether it is still connected is not known.</source>
        <translation>아직 연결되어 있는지는 알 수 없습니다.</translation>
    </message>
    <message>
        <source>The Locks screen does not list %1. It may be gone, or need a pattern or its database in the search.</source>
        <translation>락 화면에 %1이(가) 없습니다. 사라졌거나, 검색에 패턴 또는 그 데이터베이스를 추가해야 할 수 있습니다.</translation>
    </message>
    <message>
        <source>%1 no longer holds %2, so that deadlock is over.</source>
        <translation>%1이(가) 더는 %2을(를) 쥐고 있지 않으므로 그 데드락은 끝났습니다.</translation>
    </message>
    <message>
        <source>Client: %1</source>
        <translation>클라이언트: %1</translation>
    </message>
    <message>
        <source>Seen waiting: %1, on %2</source>
        <translation>대기가 보임: %1, %2</translation>
    </message>
    <message>
        <source>%1 command</source>
        <translation>명령 %1개</translation>
    </message>
    <message>
        <source>%1 commands</source>
        <translation>명령 %1개</translation>
    </message>
    <message>
        <source>%1 finding</source>
        <translation>진단 %1건</translation>
    </message>
    <message>
        <source>%1 findings</source>
        <translation>진단 %1건</translation>
    </message>
    <message>
        <source>Several processes share a connection, as behind a proxy: the addresses are not their own.</source>
        <translation>프록시 뒤에서처럼 여러 프로세스가 연결을 공유합니다. 주소는 프로세스 자신의 것이 아닙니다.</translation>
    </message>
    <message>
        <source>Only the first 100 findings of each kind are listed.</source>
        <translation>종류마다 처음 100건의 진단만 표시합니다.</translation>
    </message>
    <message>
        <source>probably %1</source>
        <translation>아마도 %1</translation>
    </message>
    <message>
        <source>%1, held by %2</source>
        <translation>%1(소유자 %2)</translation>
    </message>
    <message>
        <source>The smallest release that breaks it: %1.</source>
        <translation>이를 깨는 가장 작은 해제: %1.</translation>
    </message>
    <message>
        <source>%1 on %2.</source>
        <translation>%2의 %1.</translation>
    </message>
    <message>
        <source>Waited %1, with failed attempts: %2.</source>
        <translation>%1 동안 기다렸고, 실패한 시도는 %2번입니다.</translation>
    </message>
    <message>
        <source>Probably held it for %1.</source>
        <translation>아마도 %1 동안 쥐었습니다.</translation>
    </message>
    <message>
        <source>Held it for %1.</source>
        <translation>%1 동안 쥐었습니다.</translation>
    </message>
    <message>
        <source>Released it.</source>
        <translation>해제했습니다.</translation>
    </message>
    <message>
        <source>Its end was not seen.</source>
        <translation>끝은 보이지 않았습니다.</translation>
    </message>
    <message>
        <source>Of its %1 commands, the first and the latest are kept.</source>
        <translation>명령 %1개 중 처음과 최근 것만 보관합니다.</translation>
    </message>
    <message>
        <source>Takes</source>
        <translation>획득</translation>
    </message>
    <message>
        <source>Renews</source>
        <translation>갱신</translation>
    </message>
    <message>
        <source>Deletes</source>
        <translation>삭제</translation>
    </message>
    <message>
        <source>Overwrites</source>
        <translation>덮어쓰기</translation>
    </message>
    <message>
        <source>Compares</source>
        <translation>비교</translation>
    </message>
    <message>
        <source>The holder sent nothing about this lock in %1.</source>
        <translation>소유자는 %1 동안 이 락에 대해 아무것도 보내지 않았습니다.</translation>
    </message>
    <message>
        <source>The lock has no expiry, so a live holder has nothing to renew: it looks the same as a dead one.</source>
        <translation>이 락에는 만료 시간이 없어 살아 있는 소유자도 갱신할 것이 없습니다. 죽은 소유자와 똑같아 보입니다.</translation>
    </message>
    <message>
        <source>It has a fixed lease, or it has died or is paused.</source>
        <translation>리스가 고정되어 있거나, 죽었거나 멈춰 있습니다.</translation>
    </message>
    <message>
        <source>Nobody holds it now.</source>
        <translation>지금은 아무도 쥐고 있지 않습니다.</translation>
    </message>
    <message>
        <source>Held by %1.</source>
        <translation>쥐고 있는 쪽: %1.</translation>
    </message>
    <message>
        <source>It is %1, traced at %2.</source>
        <translation>%1이며, %2에 추적되었습니다.</translation>
    </message>
    <message>
        <source>%1 (disconnected)</source>
        <translation>%1(연결 끊김)</translation>
    </message>
    <message>
        <source>Not started: %1 uses %2% of a core, and a trace can more than triple that. The limit is 25%.</source>
        <translation>시작하지 않음: %1이(가) 코어 하나의 %2%를 쓰고 있고, 추적은 이를 세 배 넘게 늘릴 수 있습니다. 한도는 25%입니다.</translation>
    </message>
    <message>
        <source>Not started: %1 has %2 MB left under its maxmemory. What it buffers for a trace could get locks evicted, or writes refused.</source>
        <translation>시작하지 않음: %1의 maxmemory까지 %2MB가 남았습니다. 추적용 버퍼 때문에 락이 축출되거나 쓰기가 거부될 수 있습니다.</translation>
    </message>
    <message>
        <source>Not started: %1 denies INFO, so its load cannot be watched. A trace needs the permissions +monitor, +info and +client|list.</source>
        <translation>시작하지 않음: %1이(가) INFO를 거부하여 부하를 지켜볼 수 없습니다. 추적에는 +monitor, +info, +client|list 권한이 필요합니다.</translation>
    </message>
    <message>
        <source>Not started: this connection&apos;s settings forbid a trace.</source>
        <translation>시작하지 않음: 이 연결의 설정이 추적을 금지합니다.</translation>
    </message>
    <message>
        <source>%1 denies MONITOR. The user needs the permission +monitor, and +client|list for the clients&apos; names.</source>
        <translation>%1이(가) MONITOR를 거부합니다. 사용자에게 +monitor 권한이 필요하고, 클라이언트 이름에는 +client|list가 필요합니다.</translation>
    </message>
    <message>
        <source>%1 was not traced: %2</source>
        <translation>%1은(는) 추적하지 못했습니다: %2</translation>
    </message>
    <message>
        <source>Stopped early: the connection to %1 was lost (%2).</source>
        <translation>일찍 중지함: %1과(와)의 연결이 끊겼습니다(%2).</translation>
    </message>
    <message>
        <source>Stopped early, to protect %1: it was buffering %2 MB for the trace.</source>
        <translation>%1을(를) 보호하려고 일찍 중지함: 추적용으로 %2MB를 버퍼에 쌓고 있었습니다.</translation>
    </message>
    <message>
        <source>Stopped early, to protect %1: it was using %2% of a core.</source>
        <translation>%1을(를) 보호하려고 일찍 중지함: 코어 하나의 %2%를 쓰고 있었습니다.</translation>
    </message>
    <message>
        <source>Stopped early: the masters have changed.</source>
        <translation>일찍 중지함: 마스터가 바뀌었습니다.</translation>
    </message>
    <message>
        <source>It does not start above 25% of a core. It stops at 80%, or once the server buffers 8 MB for it.</source>
        <translation>코어 하나의 25%를 넘으면 시작하지 않습니다. 80%에 이르거나 서버가 8MB를 버퍼에 쌓으면 중지합니다.</translation>
    </message>
    <message>
        <source>CLIENT LIST is denied, so clients have no names here. It needs the permission +client|list.</source>
        <translation>CLIENT LIST가 거부되어 클라이언트 이름을 알 수 없습니다. +client|list 권한이 필요합니다.</translation>
    </message>
    <message>
        <source>Other connections now: %1, all from %2.</source>
        <translation>현재 다른 연결: %1개, 모두 %2에서.</translation>
    </message>
    <message>
        <source>Other connections now: %1, from %2 hosts.</source>
        <translation>현재 다른 연결: %1개, 호스트 %2곳에서.</translation>
    </message>
    <message>
        <source>Their names: %1</source>
        <translation>이름: %1</translation>
    </message>
    <message>
        <source>Forbid tracing: never send MONITOR</source>
        <translation>추적 금지: MONITOR를 보내지 않음</translation>
    </message>
    <message>
        <source>The right lock, but another cause. Look at its lease, its count, its nodes and who holds it.</source>
        <translation>락은 맞지만 원인이 다릅니다. 리스, 횟수, 노드, 그리고 누가 쥐고 있는지를 보세요.</translation>
    </message>
    <message>
        <source>Process</source>
        <translation>프로세스</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>호스트</translation>
    </message>
    <message>
        <source>Who holds this?</source>
        <translation>누가 쥐고 있나요?</translation>
    </message>
    <message>
        <source>seen waiting</source>
        <translation>대기가 보임</translation>
    </message>
    <message>
        <source>Filter by key, owner, client or finding</source>
        <translation>키, 소유자, 클라이언트, 진단으로 필터</translation>
    </message>
    <message>
        <source>By process</source>
        <translation>프로세스별</translation>
    </message>
    <message>
        <source>By host</source>
        <translation>호스트별</translation>
    </message>
    <message>
        <source>Client</source>
        <translation>클라이언트</translation>
    </message>
    <message>
        <source>not known</source>
        <translation>알 수 없음</translation>
    </message>
    <message>
        <source>Release all that this pr&amp;ocess holds…</source>
        <translation>이 프로세스가 쥔 락 모두 해제(&amp;O)…</translation>
    </message>
    <message>
        <source>Commands</source>
        <translation>명령</translation>
    </message>
    <message>
        <source>Contention</source>
        <translation>경합</translation>
    </message>
    <message>
        <source>Taken</source>
        <translation>획득</translation>
    </message>
    <message>
        <source>Hold: p50 / p99 / max</source>
        <translation>보유: p50 / p99 / 최대</translation>
    </message>
    <message>
        <source>Wait: p50 / p99 / max</source>
        <translation>대기: p50 / p99 / 최대</translation>
    </message>
    <message>
        <source>Held most by</source>
        <translation>가장 오래 쥔 쪽</translation>
    </message>
    <message>
        <source>Clients</source>
        <translation>클라이언트</translation>
    </message>
    <message>
        <source>The first %1 of %2. The filter finds the others.</source>
        <translation>%2개 중 처음 %1개입니다. 나머지는 필터로 찾으세요.</translation>
    </message>
    <message>
        <source>Release…</source>
        <translation>해제…</translation>
    </message>
    <message>
        <source>ended</source>
        <translation>끝남</translation>
    </message>
    <message>
        <source>inferred</source>
        <translation>추정</translation>
    </message>
    <message>
        <source>No finding in what the trace has seen.</source>
        <translation>추적이 본 범위에는 진단이 없습니다.</translation>
    </message>
    <message>
        <source>Nothing matches the filter.</source>
        <translation>필터에 맞는 것이 없습니다.</translation>
    </message>
    <message>
        <source>%1 deadlock</source>
        <translation>데드락 %1건</translation>
    </message>
    <message>
        <source>%1 deadlocks</source>
        <translation>데드락 %1건</translation>
    </message>
    <message>
        <source>Waits for</source>
        <translation>대기 관계</translation>
    </message>
    <message>
        <source>Nobody was seen waiting at the end of the trace.</source>
        <translation>추적이 끝날 때 기다리는 쪽은 보이지 않았습니다.</translation>
    </message>
    <message>
        <source>No hold or wait to show.</source>
        <translation>표시할 보유나 대기가 없습니다.</translation>
    </message>
    <message>
        <source>No script was seen to act on a lock.</source>
        <translation>락을 다루는 스크립트는 보이지 않았습니다.</translation>
    </message>
    <message>
        <source>Open in workbench</source>
        <translation>워크벤치에서 열기</translation>
    </message>
    <message>
        <source>Scripts</source>
        <translation>스크립트</translation>
    </message>
    <message>
        <source>An argument that is not about the lock was dropped, and shows as &quot;...&quot;.</source>
        <translation>락과 무관한 인자는 버렸으며 &quot;...&quot;로 표시됩니다.</translation>
    </message>
    <message>
        <source>source not seen</source>
        <translation>소스를 보지 못함</translation>
    </message>
    <message>
        <source>%1 call</source>
        <translation>호출 %1번</translation>
    </message>
    <message>
        <source>%1 calls</source>
        <translation>호출 %1번</translation>
    </message>
    <message>
        <source>Traced %1</source>
        <translation>추적된 %1</translation>
    </message>
    <message>
        <source>Start the trace</source>
        <translation>추적 시작</translation>
    </message>
    <message>
        <source>Trace %1</source>
        <translation>%1 추적</translation>
    </message>
    <message>
        <source>&amp;End after at most</source>
        <translation>최대 시간(&amp;E)</translation>
    </message>
    <message>
        <source>This connection&apos;s settings forbid a trace. Without one, the keys and their subscribers can still suggest a deadlock.</source>
        <translation>이 연결의 설정이 추적을 금지합니다. 추적 없이도 키와 구독자로 데드락 가능성은 볼 수 있습니다.</translation>
    </message>
    <message>
        <source>Select a hold or a wait to see its commands. A double click zooms to it.</source>
        <translation>보유나 대기를 선택하면 그 명령이 보입니다. 두 번 클릭하면 그곳으로 확대합니다.</translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation>축소</translation>
    </message>
    <message>
        <source>Zoom in</source>
        <translation>확대</translation>
    </message>
    <message>
        <source>Show all</source>
        <translation>전체 보기</translation>
    </message>
    <message>
        <source>Filled: holds, red where it was lost and grey where it is inferred. Hollow: waits.</source>
        <translation>채운 막대는 보유이며, 잃은 것은 빨강, 추정한 것은 회색입니다. 빈 막대는 대기입니다.</translation>
    </message>
    <message>
        <source>Only the latest 20,000 commands are kept.</source>
        <translation>최근 명령 20,000개만 보관합니다.</translation>
    </message>
    <message>
        <source>Tracing: %1 s left</source>
        <translation>추적 중: %1초 남음</translation>
    </message>
    <message>
        <source>&amp;Trace</source>
        <translation>추적(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Start a trace…</source>
        <translation>추적 시작(&amp;S)…</translation>
    </message>
    <message>
        <source>&amp;Open a capture…</source>
        <translation>캡처 열기(&amp;O)…</translation>
    </message>
    <message>
        <source>Trace all the same</source>
        <translation>그래도 추적</translation>
    </message>
    <message>
        <source>Filter by lock or client</source>
        <translation>락이나 클라이언트로 필터</translation>
    </message>
    <message>
        <source>Trace progress</source>
        <translation>추적 진행률</translation>
    </message>
    <message>
        <source>Who holds it, and who waits for whom?</source>
        <translation>누가 쥐고 있고, 누가 누구를 기다리나요?</translation>
    </message>
    <message>
        <source>Findings (%1)</source>
        <translation>진단(%1)</translation>
    </message>
    <message>
        <source>The trace has no command in it.</source>
        <translation>추적에 명령이 하나도 없습니다.</translation>
    </message>
    <message>
        <source>Show the trace</source>
        <translation>추적 보기</translation>
    </message>
    <message>
        <source>Who holds %1?</source>
        <translation>%1을(를) 누가 쥐고 있나요?</translation>
    </message>
    <message>
        <source>Unlocks</source>
        <translation>해제</translation>
    </message>
    <message>
        <source>These holders may be waiting for each other, but long jobs look the same: it was not seen who waits.</source>
        <translation>이 소유자들이 서로를 기다리는 중일 수 있지만, 긴 작업도 똑같아 보입니다. 누가 기다리는지는 보이지 않았습니다.</translation>
    </message>
    <message>
        <source>That is inferred: whether its SET NX had succeeded was not seen.</source>
        <translation>추정입니다. 그 SET NX가 성공했는지는 보이지 않았습니다.</translation>
    </message>
    <message>
        <source>The last %1 of %2 had not arrived when the trace ended.</source>
        <translation>추적이 끝날 때 %2의 마지막 %1 분량이 도착하지 않았습니다.</translation>
    </message>
    <message>
        <source>%1 (inferred)</source>
        <translation>%1(추정)</translation>
    </message>
    <message>
        <source>%1, of which inferred: %2</source>
        <translation>%1, 그중 추정: %2</translation>
    </message>
    <message>
        <source>What it does</source>
        <translation>하는 일</translation>
    </message>
    <message>
        <source>Its first key, in one call</source>
        <translation>한 호출의 첫 번째 키</translation>
    </message>
    <message>
        <source>Stop and close</source>
        <translation>중지하고 닫기</translation>
    </message>
    <message>
        <source>Server lost</source>
        <translation>서버 끊김</translation>
    </message>
    <message>
        <source>Failover</source>
        <translation>장애 조치</translation>
    </message>
    <message>
        <source>A pinned lock is free</source>
        <translation>지켜보던 락이 풀렸습니다</translation>
    </message>
    <message>
        <source>More findings</source>
        <translation>그 밖의 진단</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a program that can be run. It gets no shell and no arguments: put those in a script.</source>
        <translation>&quot;%1&quot;은(는) 실행할 수 있는 프로그램이 아닙니다. 셸과 인수 없이 실행하므로, 필요하면 스크립트에 넣으세요.</translation>
    </message>
    <message>
        <source>%1 missed %2 events.</source>
        <translation>%1이(가) 이벤트 %2개를 놓쳤습니다.</translation>
    </message>
    <message>
        <source>a long time</source>
        <translation>오랜 시간</translation>
    </message>
    <message>
        <source>%1 (muted)</source>
        <translation>%1 (알림 끔)</translation>
    </message>
    <message>
        <source>%1 (acknowledged)</source>
        <translation>%1 (확인함)</translation>
    </message>
    <message>
        <source>Nothing was recorded for %1.</source>
        <translation>%1 동안 녹화된 것이 없습니다.</translation>
    </message>
    <message>
        <source>%1 is a recording that is in use. Choose another name.</source>
        <translation>%1은(는) 사용 중인 녹화 파일입니다. 다른 이름을 고르세요.</translation>
    </message>
    <message>
        <source>Nothing was recorded from %1 to %2.</source>
        <translation>%1부터 %2까지는 녹화된 것이 없습니다.</translation>
    </message>
    <message>
        <source>%1 is empty.</source>
        <translation>%1이(가) 비어 있습니다.</translation>
    </message>
    <message>
        <source>%1 is not a Lockscope recording.</source>
        <translation>%1은(는) Lockscope 녹화 파일이 아닙니다.</translation>
    </message>
    <message>
        <source>%1 was written by a newer Lockscope, in version %2 of the format. This one reads version %3.</source>
        <translation>%1은(는) 더 새로운 Lockscope가 형식 버전 %2(으)로 쓴 파일입니다. 이 프로그램은 버전 %3을(를) 읽습니다.</translation>
    </message>
    <message>
        <source>The first line of %1 is damaged. Was it copied as text?</source>
        <translation>%1의 첫 줄이 손상되었습니다. 텍스트로 복사하지 않았는지 확인하세요.</translation>
    </message>
    <message>
        <source>Nothing was recorded after %1.</source>
        <translation>%1 이후로는 녹화된 것이 없습니다.</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a time like 2026-12-25T03:12:00Z, 2026-12-25 03:12 or 03:12.</source>
        <translation>&quot;%1&quot;은(는) 2026-12-25T03:12:00Z, 2026-12-25 03:12, 03:12 같은 시각이 아닙니다.</translation>
    </message>
    <message>
        <source>The recording is damaged: %1 bytes of it cannot be read, and their time shows as a gap.</source>
        <translation>녹화가 손상되었습니다. %1바이트를 읽을 수 없으며, 그 시간은 공백으로 표시됩니다.</translation>
    </message>
    <message>
        <source>%1 is damaged at %2.</source>
        <translation>%1의 %2 부분이 손상되었습니다.</translation>
    </message>
    <message>
        <source>Another Lockscope is recording to it.</source>
        <translation>다른 Lockscope가 이 파일에 녹화하고 있습니다.</translation>
    </message>
    <message>
        <source>It was moved or deleted.</source>
        <translation>파일이 옮겨졌거나 삭제되었습니다.</translation>
    </message>
    <message>
        <source>The oldest part of %1 cannot be dropped: %2</source>
        <translation>%1의 가장 오래된 부분을 버릴 수 없습니다: %2</translation>
    </message>
    <message>
        <source>Cannot record to %1: %2</source>
        <translation>%1에 녹화할 수 없습니다: %2</translation>
    </message>
    <message>
        <source>From a recording, as of %1</source>
        <translation>녹화에서 가져옴, %1 기준</translation>
    </message>
    <message>
        <source>At that time</source>
        <translation>그 시점</translation>
    </message>
    <message>
        <source>Findings log</source>
        <translation>진단 기록</translation>
    </message>
    <message>
        <source>Acknowledge its findings</source>
        <translation>진단을 확인한 것으로 표시</translation>
    </message>
    <message>
        <source>Mute keys like this…</source>
        <translation>비슷한 키의 알림 끄기…</translation>
    </message>
    <message>
        <source>Unmute</source>
        <translation>알림 다시 켜기</translation>
    </message>
    <message>
        <source>Every finding</source>
        <translation>모든 진단</translation>
    </message>
    <message>
        <source>Mute findings</source>
        <translation>진단 알림 끄기</translation>
    </message>
    <message>
        <source>Mute</source>
        <translation>알림 끄기</translation>
    </message>
    <message>
        <source>Filter by key, finding or connection</source>
        <translation>키, 진단, 연결로 거르기</translation>
    </message>
    <message>
        <source>The latest %1 of %2. Filter to see earlier ones.</source>
        <translation>%2개 중 최근 %1개입니다. 그 전의 것은 걸러서 보세요.</translation>
    </message>
    <message>
        <source>With a recording of the connection, you can go back to each.</source>
        <translation>연결을 녹화하면 각 시점으로 돌아갈 수 있습니다.</translation>
    </message>
    <message>
        <source>Go to that time</source>
        <translation>그 시점으로 이동</translation>
    </message>
    <message>
        <source>Reading the recording…</source>
        <translation>녹화를 읽는 중…</translation>
    </message>
    <message>
        <source>It was recognised before its key and its owner were masked.</source>
        <translation>키와 소유자를 가리기 전에 락으로 판단했습니다.</translation>
    </message>
    <message>
        <source>REPLAY</source>
        <translation>다시 보기</translation>
    </message>
    <message>
        <source>Muted keys</source>
        <translation>알림을 끈 키</translation>
    </message>
    <message>
        <source>Replay of %1</source>
        <translation>%1 다시 보기</translation>
    </message>
    <message>
        <source>Find a key in the recording</source>
        <translation>녹화에서 키 찾기</translation>
    </message>
    <message>
        <source>A key, or a part of one</source>
        <translation>키 또는 그 일부</translation>
    </message>
    <message>
        <source>Limits of the recording…</source>
        <translation>녹화 한도…</translation>
    </message>
    <message>
        <source>Open a recording…</source>
        <translation>녹화 열기…</translation>
    </message>
    <message>
        <source>Stop recording</source>
        <translation>녹화 중지</translation>
    </message>
    <message>
        <source>Record</source>
        <translation>녹화</translation>
    </message>
    <message>
        <source> days</source>
        <translation>일</translation>
    </message>
    <message>
        <source>Limits of the recording</source>
        <translation>녹화 한도</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>크기</translation>
    </message>
    <message>
        <source>Age</source>
        <translation>보관 기간</translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>적용</translation>
    </message>
    <message>
        <source>Recordings (*.lockscope)</source>
        <translation>녹화 파일 (*.lockscope)</translation>
    </message>
    <message>
        <source>The recording was not opened</source>
        <translation>녹화를 열지 못했습니다</translation>
    </message>
    <message>
        <source>The time that is shown</source>
        <translation>표시 중인 시각</translation>
    </message>
    <message>
        <source>Speed</source>
        <translation>속도</translation>
    </message>
    <message>
        <source>Go to the previous finding, failover or lost server</source>
        <translation>이전 진단, 장애 조치 또는 서버 끊김으로 이동</translation>
    </message>
    <message>
        <source>Go to the next finding, failover or lost server</source>
        <translation>다음 진단, 장애 조치 또는 서버 끊김으로 이동</translation>
    </message>
    <message>
        <source>Find a key…</source>
        <translation>키 찾기…</translation>
    </message>
    <message>
        <source>Save a range…</source>
        <translation>구간 저장…</translation>
    </message>
    <message>
        <source>Not live: %1</source>
        <translation>실시간이 아님: %1</translation>
    </message>
    <message>
        <source>keys and owners are masked</source>
        <translation>키와 소유자를 가렸습니다</translation>
    </message>
    <message>
        <source>Recording</source>
        <translation>녹화 중</translation>
    </message>
    <message>
        <source>Not recording</source>
        <translation>녹화 멈춤</translation>
    </message>
    <message>
        <source>Play</source>
        <translation>재생</translation>
    </message>
    <message>
        <source>Back to now</source>
        <translation>현재로 돌아가기</translation>
    </message>
    <message>
        <source>Mask keys, owners and addresses</source>
        <translation>키, 소유자, 주소 가리기</translation>
    </message>
    <message>
        <source>Save a range</source>
        <translation>구간 저장</translation>
    </message>
    <message>
        <source>From</source>
        <translation>시작</translation>
    </message>
    <message>
        <source>To</source>
        <translation>끝</translation>
    </message>
    <message>
        <source>Save…</source>
        <translation>저장…</translation>
    </message>
    <message>
        <source>The recording over time</source>
        <translation>시간에 따른 녹화 내용</translation>
    </message>
    <message>
        <source>The arrow keys move by a second, and Page Up and Page Down by a minute.</source>
        <translation>화살표 키로 1초씩, Page Up과 Page Down으로 1분씩 움직입니다.</translation>
    </message>
    <message>
        <source>not recorded</source>
        <translation>녹화 안 됨</translation>
    </message>
    <message>
        <source>Held: %1. Waiters: %2. With findings: %3.</source>
        <translation>잡힌 락 %1개, 대기자 %2, 진단이 있는 락 %3개.</translation>
    </message>
    <message>
        <source>A server could not be read.</source>
        <translation>읽을 수 없는 서버가 있었습니다.</translation>
    </message>
    <message>
        <source>held, up to %1</source>
        <translation>잡힌 락, 최대 %1</translation>
    </message>
    <message>
        <source>waiters, up to %1</source>
        <translation>대기자, 최대 %1</translation>
    </message>
    <message>
        <source>findings</source>
        <translation>진단</translation>
    </message>
    <message>
        <source>failover or lost server</source>
        <translation>장애 조치 또는 서버 끊김</translation>
    </message>
    <message>
        <source>(%1 now)</source>
        <translation>(현재 %1)</translation>
    </message>
    <message>
        <source>A pinned lock was overwritten</source>
        <translation>지켜보던 락이 덮어쓰였습니다</translation>
    </message>
    <message>
        <source>A mute needs a glob for the keys. * is every key.</source>
        <translation>알림을 끄려면 키 패턴이 필요합니다. *는 모든 키입니다.</translation>
    </message>
    <message>
        <source>Not live.</source>
        <translation>실시간이 아닙니다.</translation>
    </message>
    <message>
        <source>en</source>
        <translation>ko</translation>
    </message>
    <message>
        <source>The key has no part &lt;%1&gt;.</source>
        <translation>키에 &lt;%1&gt; 부분이 없습니다.</translation>
    </message>
    <message>
        <source>Line %1: %2.</source>
        <translation>%1번째 줄: %2.</translation>
    </message>
    <message>
        <source>The value is the owner. A release deletes the key.</source>
        <translation>값이 소유자입니다. 해제하면 키를 지웁니다.</translation>
    </message>
    <message>
        <source>A hash names the owner in one field. A release deletes the whole hash.</source>
        <translation>해시의 한 필드에 소유자가 있습니다. 해제하면 해시 전체를 지웁니다.</translation>
    </message>
    <message>
        <source>A hash of other data has a field that is 0 when free. A release sets it to 0.</source>
        <translation>다른 데이터가 든 해시에, 비어 있으면 0인 필드가 있습니다. 해제하면 0으로 만듭니다.</translation>
    </message>
    <message>
        <source>A hash of owner to reentrancy count. A release removes that owner.</source>
        <translation>소유자별 재진입 횟수를 담은 해시입니다. 해제하면 그 소유자를 뺍니다.</translation>
    </message>
    <message>
        <source>Each field of a hash is a holder. A release removes that field.</source>
        <translation>해시의 필드 하나하나가 소유자입니다. 해제하면 그 필드를 지웁니다.</translation>
    </message>
    <message>
        <source>A pattern has at most %1 parts.</source>
        <translation>패턴은 최대 %1개 부분으로 이루어집니다.</translation>
    </message>
    <message>
        <source>%1 has more than %2 formats.</source>
        <translation>%1에 형식이 %2개보다 많습니다.</translation>
    </message>
    <message>
        <source>It is not stuck: it is a rate limit, and is meant to stay until it expires.</source>
        <translation>멈춘 락이 아닙니다. 속도 제한용이라 만료될 때까지 남아 있는 것이 정상입니다.</translation>
    </message>
    <message>
        <source>It is not stuck: its job is still queued, scheduled, to be retried, or running.</source>
        <translation>멈춘 락이 아닙니다. 작업이 아직 대기 중이거나, 예약되었거나, 재시도를 기다리거나, 실행 중입니다.</translation>
    </message>
    <message>
        <source>Its job may merely be queued: not every queue could be read.</source>
        <translation>작업이 대기 중일 뿐일 수도 있습니다. 모든 큐를 읽지는 못했습니다.</translation>
    </message>
    <message>
        <source>The hash holds other data too. Only the lock&apos;s fields are read or changed.</source>
        <translation>이 해시에는 다른 데이터도 있습니다. 락의 필드만 읽고 바꿉니다.</translation>
    </message>
    <message>
        <source>job %1</source>
        <translation>작업 %1</translation>
    </message>
    <message>
        <source>pid %1</source>
        <translation>pid %1</translation>
    </message>
    <message>
        <source>field %1</source>
        <translation>필드 %1</translation>
    </message>
    <message>
        <source>no owner stored</source>
        <translation>저장된 소유자 없음</translation>
    </message>
    <message>
        <source>%1 unnamed holder</source>
        <translation>이름 없는 소유자 %1개</translation>
    </message>
    <message>
        <source>%1 unnamed holders</source>
        <translation>이름 없는 소유자 %1개</translation>
    </message>
    <message>
        <source>free permits: %1</source>
        <translation>남은 퍼밋: %1</translation>
    </message>
    <message>
        <source>%1 to count down</source>
        <translation>남은 카운트 %1</translation>
    </message>
    <message>
        <source>Redisson semaphore</source>
        <translation>Redisson 세마포어</translation>
    </message>
    <message>
        <source>It is a number of free permits, and a client waits on the channel of Redisson&apos;s RSemaphore.</source>
        <translation>남은 퍼밋의 개수이며, Redisson RSemaphore의 채널에서 클라이언트가 기다리고 있습니다.</translation>
    </message>
    <message>
        <source>Redisson latch</source>
        <translation>Redisson 래치</translation>
    </message>
    <message>
        <source>It is a count, and a client waits on the channel of Redisson&apos;s RCountDownLatch.</source>
        <translation>카운트이며, Redisson RCountDownLatch의 채널에서 클라이언트가 기다리고 있습니다.</translation>
    </message>
    <message>
        <source>Redisson group</source>
        <translation>Redisson 그룹</translation>
    </message>
    <message>
        <source>It is a hash of items, each with an owner, a count and a deadline, as Redisson&apos;s group multi-lock writes.</source>
        <translation>Redisson의 그룹 멀티락이 쓰는 대로, 항목마다 소유자와 횟수와 기한이 있는 해시입니다.</translation>
    </message>
    <message>
        <source>Its renewal stops silently, and its unlock() throws IllegalMonitorStateException. If it took several locks as one MultiLock, the others then stay held and renewed: release all that this owner holds.</source>
        <translation>갱신이 조용히 멈추고 unlock()이 IllegalMonitorStateException을 던집니다. 여러 락을 MultiLock 하나로 잡았다면 나머지는 잡힌 채 계속 갱신되므로, 이 소유자의 락을 모두 해제하세요.</translation>
    </message>
    <message>
        <source>a pickled value</source>
        <translation>pickle 값</translation>
    </message>
    <message>
        <source>Release it once you know that the holder is gone.</source>
        <translation>소유자가 없어진 것을 확인한 뒤 해제하세요.</translation>
    </message>
    <message>
        <source>Still searching…</source>
        <translation>계속 찾는 중…</translation>
    </message>
    <message>
        <source>A node left the deployment.</source>
        <translation>노드 하나가 구성에서 빠졌습니다.</translation>
    </message>
    <message>
        <source>There may be more: %1</source>
        <translation>더 있을 수 있습니다: %1</translation>
    </message>
    <message>
        <source>Some keys in this range contain a session id, which is a secret. Save it with masking.</source>
        <translation>이 구간의 일부 키에는 비밀 정보인 세션 ID가 들어 있습니다. 가려서 저장하세요.</translation>
    </message>
    <message>
        <source>Only a number is stored, and only that is compared. It does not tell whether any holder has died.</source>
        <translation>숫자만 저장되어 있어 그 숫자만 비교합니다. 죽은 소유자가 있는지는 알 수 없습니다.</translation>
    </message>
    <message>
        <source>a rate limit</source>
        <translation>속도 제한</translation>
    </message>
    <message>
        <source>its job is queued or running</source>
        <translation>작업이 대기 또는 실행 중</translation>
    </message>
    <message>
        <source> or </source>
        <translation> 또는 </translation>
    </message>
    <message>
        <source>Teach Lockscope this lock…</source>
        <translation>Lockscope에 이 락 가르치기…</translation>
    </message>
    <message>
        <source>Held</source>
        <translation>잡혀 있음</translation>
    </message>
    <message>
        <source>Free</source>
        <translation>비어 있음</translation>
    </message>
    <message>
        <source>Could not be read</source>
        <translation>읽지 못함</translation>
    </message>
    <message>
        <source>Teach Lockscope this lock</source>
        <translation>Lockscope에 이 락 가르치기</translation>
    </message>
    <message>
        <source>File</source>
        <translation>파일</translation>
    </message>
    <message>
        <source>Keys that would match</source>
        <translation>일치할 키</translation>
    </message>
    <message>
        <source>&amp;Example</source>
        <translation>예시(&amp;E)</translation>
    </message>
    <message>
        <source>Save &amp;in</source>
        <translation>저장 위치(&amp;I)</translation>
    </message>
    <message>
        <source>&amp;Keys</source>
        <translation>키(&amp;K)</translation>
    </message>
    <message>
        <source>S&amp;tored as</source>
        <translation>저장 방식(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Fields look like</source>
        <translation>필드 모양(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Values look like</source>
        <translation>값 모양(&amp;V)</translation>
    </message>
    <message>
        <source>Field of the &amp;owner</source>
        <translation>소유자 필드(&amp;O)</translation>
    </message>
    <message>
        <source>Field that is 0 when f&amp;ree</source>
        <translation>비어 있으면 0인 필드(&amp;R)</translation>
    </message>
    <message>
        <source>Field of the co&amp;unt</source>
        <translation>횟수 필드(&amp;U)</translation>
    </message>
    <message>
        <source>Field of the ti&amp;me taken</source>
        <translation>획득 시각 필드(&amp;M)</translation>
    </message>
    <message>
        <source>Only a lock that is a string or a hash can be described.</source>
        <translation>문자열이나 해시인 락만 설명할 수 있습니다.</translation>
    </message>
    <message>
        <source>Type a key to start from.</source>
        <translation>시작할 키를 입력하세요.</translation>
    </message>
    <message>
        <source>%1 The server does not offer %2.</source>
        <translation>%1 서버가 %2 명령을 제공하지 않습니다.</translation>
    </message>
    <message>
        <source>Grant permissions with ACL SETUSER. A managed service may not have that command: change the user&apos;s access rules in the provider&apos;s console.</source>
        <translation>권한은 ACL SETUSER로 부여하세요. 관리형 서비스에는 이 명령이 없을 수 있으니, 그때는 제공 업체의 콘솔에서 사용자의 접근 규칙을 바꾸세요.</translation>
    </message>
    <message>
        <source>All of them</source>
        <translation>모두</translation>
    </message>
    <message>
        <source>The text has %1 connection:</source>
        <translation>텍스트에 연결이 %1개 있습니다:</translation>
    </message>
    <message>
        <source>The text has %1 connections:</source>
        <translation>텍스트에 연결이 %1개 있습니다:</translation>
    </message>
    <message>
        <source>--set takes NAME=VALUE.</source>
        <translation>--set에는 NAME=VALUE 형식으로 쓰세요.</translation>
    </message>
    <message>
        <source>Choose with --connection and a number or a name, or all.</source>
        <translation>--connection에 번호나 이름, 또는 all을 지정해 고르세요.</translation>
    </message>
    <message>
        <source>--connection must name exactly one connection.</source>
        <translation>--connection은 연결을 하나만 가리켜야 합니다.</translation>
    </message>
    <message>
        <source>The text lists Sentinels, but not the master&apos;s name. Add it, as sentinel.master.</source>
        <translation>텍스트에 Sentinel 목록은 있지만 마스터 이름이 없습니다. sentinel.master로 추가하세요.</translation>
    </message>
    <message>
        <source>The text has no value for %1.</source>
        <translation>텍스트에 %1 값이 없습니다.</translation>
    </message>
    <message>
        <source>Together, the profiles have more than the limit of 20,000 settings.</source>
        <translation>프로필의 설정을 모두 합치면 한도인 20,000개를 넘습니다.</translation>
    </message>
    <message>
        <source>Read: %1.</source>
        <translation>읽은 설정: %1.</translation>
    </message>
    <message>
        <source>Ignored: %1.</source>
        <translation>무시한 설정: %1.</translation>
    </message>
    <message>
        <source>YAML is indented with spaces, not tabs.</source>
        <translation>YAML은 탭이 아니라 공백으로 들여 써야 합니다.</translation>
    </message>
    <message>
        <source>YAML needs a space after the colon.</source>
        <translation>YAML에서는 콜론 뒤에 공백이 있어야 합니다.</translation>
    </message>
    <message>
        <source>This is not valid YAML or JSON. Check the indentation and the brackets, and put a value with special characters in quotes.</source>
        <translation>올바른 YAML이나 JSON이 아닙니다. 들여쓰기와 괄호를 확인하고, 특수 문자가 있는 값은 따옴표로 감싸세요.</translation>
    </message>
    <message>
        <source>The text has a stray comma, or more than the limit of 100 documents.</source>
        <translation>텍스트에 불필요한 쉼표가 있거나 문서가 한도인 100개를 넘습니다.</translation>
    </message>
    <message>
        <source>it answered, then closed the connection at CLIENT or INFO, as a proxy such as twemproxy does</source>
        <translation>응답한 뒤 CLIENT나 INFO에서 연결을 끊었습니다. twemproxy 같은 프록시가 이렇게 동작합니다</translation>
    </message>
    <message>
        <source>If the server needs a client certificate, give one.</source>
        <translation>서버가 클라이언트 인증서를 요구한다면 지정하세요.</translation>
    </message>
    <message>
        <source>The master&apos;s name is missing. End the URL with it, as in #mymaster.</source>
        <translation>마스터 이름이 없습니다. URL 끝에 #mymaster처럼 붙이세요.</translation>
    </message>
    <message>
        <source>Read the URL.</source>
        <translation>URL을 읽었습니다.</translation>
    </message>
    <message>
        <source>Open a &amp;file…</source>
        <translation>파일 열기(&amp;F)…</translation>
    </message>
    <message>
        <source>The text has several connections. Choose one under Connection.</source>
        <translation>텍스트에 연결이 여러 개 있습니다. 위의 연결 목록에서 고르세요.</translation>
    </message>
    <message>
        <source>the reply has more than %1 elements, which fill the limit of 64 MiB of memory</source>
        <translation>응답의 요소가 %1개를 넘어 메모리 한도 64 MiB를 채웁니다</translation>
    </message>
    <message>
        <source>CONFIG reads or changes the settings of the whole server.</source>
        <translation>CONFIG는 서버 전체의 설정을 읽거나 바꿉니다.</translation>
    </message>
    <message>
        <source>DEBUG can freeze or crash the server.</source>
        <translation>DEBUG는 서버를 멈추거나 죽게 할 수 있습니다.</translation>
    </message>
    <message>
        <source>SHUTDOWN stops the server.</source>
        <translation>SHUTDOWN은 서버를 종료합니다.</translation>
    </message>
    <message>
        <source>Send %1 to %2?</source>
        <translation>%2에 %1 명령을 보낼까요?</translation>
    </message>
    <message>
        <source>The functions could not be listed: %1</source>
        <translation>함수 목록을 읽지 못했습니다: %1</translation>
    </message>
    <message>
        <source>%1: the library is new here, and nothing is replaced.</source>
        <translation>%1: 새 라이브러리이며, 교체되는 것은 없습니다.</translation>
    </message>
    <message>
        <source>%1: the same code is already loaded.</source>
        <translation>%1: 같은 코드가 이미 로드되어 있습니다.</translation>
    </message>
    <message>
        <source>%1: the loaded version is replaced, for every client.</source>
        <translation>%1: 로드된 버전이 교체되며, 모든 클라이언트에 적용됩니다.</translation>
    </message>
    <message>
        <source>These functions are removed: %1</source>
        <translation>없어지는 함수: %1</translation>
    </message>
    <message>
        <source>The server has no function %1.</source>
        <translation>서버에 %1 함수가 없습니다.</translation>
    </message>
    <message>
        <source>It was loaded on %1.</source>
        <translation>%1에는 로드되었습니다.</translation>
    </message>
    <message>
        <source>FCALL needs a function&apos;s name and then numkeys, even when numkeys is 0.</source>
        <translation>FCALL에는 함수 이름과 numkeys가 필요합니다. numkeys가 0이어도 마찬가지입니다.</translation>
    </message>
    <message>
        <source>The log has only the start of the script.</source>
        <translation>로그에는 스크립트의 앞부분만 있습니다.</translation>
    </message>
    <message>
        <source>A function has no %1. It gets its keys and its arguments as two parameters.</source>
        <translation>함수에는 %1이(가) 없습니다. 키와 인자는 두 매개변수로 받습니다.</translation>
    </message>
    <message>
        <source>There is no %1 in a Redis script.</source>
        <translation>Redis 스크립트에는 %1이(가) 없습니다.</translation>
    </message>
    <message>
        <source>For the time, use redis.call(&apos;TIME&apos;), or pass it in ARGV.</source>
        <translation>시각은 redis.call(&apos;TIME&apos;)으로 얻거나 ARGV로 넘기세요.</translation>
    </message>
    <message>
        <source>Did you mean %1?</source>
        <translation>혹시 %1인가요?</translation>
    </message>
    <message>
        <source>Only a library registers functions. Its first line is like this: #!lua name=mylib</source>
        <translation>함수는 라이브러리만 등록합니다. 라이브러리의 첫 행은 이렇습니다: #!lua name=mylib</translation>
    </message>
    <message>
        <source>The library registers no function %1.</source>
        <translation>이 라이브러리는 %1 함수를 등록하지 않습니다.</translation>
    </message>
    <message>
        <source>%1 writes, which %2 forbids.</source>
        <translation>%1은(는) 쓰기 명령이라 %2에서는 금지됩니다.</translation>
    </message>
    <message>
        <source>%1 must be a number here, but a client&apos;s serializer has wrapped %2 in %3 bytes. Send it as plain text.</source>
        <translation>여기서 %1은(는) 숫자여야 하는데, 클라이언트의 직렬화기가 %2을(를) %3바이트로 감쌌습니다. 일반 텍스트로 보내세요.</translation>
    </message>
    <message>
        <source>Unwrap it</source>
        <translation>값 꺼내기</translation>
    </message>
    <message>
        <source>%1 is a Lua %2, and redis.call takes only strings and numbers.</source>
        <translation>%1은(는) Lua의 %2인데, redis.call은 문자열과 숫자만 받습니다.</translation>
    </message>
    <message>
        <source>Use plain characters</source>
        <translation>일반 문자로 바꾸기</translation>
    </message>
    <message>
        <source>%1 is always nil: %2 replies with a list, which has no named fields.</source>
        <translation>%1은(는) 언제나 nil입니다. %2의 응답은 목록이라 이름 붙은 필드가 없습니다.</translation>
    </message>
    <message>
        <source>The key %1, of type %2, cannot be written as commands.</source>
        <translation>%2 타입인 키 %1은(는) 명령으로 적을 수 없습니다.</translation>
    </message>
    <message>
        <source>There are no tests in %1. Those of NAME.lua are in NAME.test.json, which &quot;Keep as a test&quot; writes.</source>
        <translation>%1에 테스트가 없습니다. NAME.lua의 테스트는 &quot;테스트로 저장&quot;이 만드는 NAME.test.json에 있습니다.</translation>
    </message>
    <message>
        <source>The script did not end within 10 s, or it crashed the private server.</source>
        <translation>스크립트가 10초 안에 끝나지 않았거나 전용 서버를 죽게 했습니다.</translation>
    </message>
    <message>
        <source>%1 passed, %2 failed.</source>
        <translation>%1개 통과, %2개 실패.</translation>
    </message>
    <message>
        <source>The tests of %1 script could not be run.</source>
        <translation>스크립트 %1개의 테스트를 실행하지 못했습니다.</translation>
    </message>
    <message>
        <source>The tests of %1 scripts could not be run.</source>
        <translation>스크립트 %1개의 테스트를 실행하지 못했습니다.</translation>
    </message>
    <message>
        <source>%1 script has no tests.</source>
        <translation>스크립트 %1개에는 테스트가 없습니다.</translation>
    </message>
    <message>
        <source>%1 scripts have no tests.</source>
        <translation>스크립트 %1개에는 테스트가 없습니다.</translation>
    </message>
    <message>
        <source>No case reached line %1.</source>
        <translation>%1행은 어느 케이스도 실행하지 않았습니다.</translation>
    </message>
    <message>
        <source>No case reached lines %1.</source>
        <translation>%1행은 어느 케이스도 실행하지 않았습니다.</translation>
    </message>
    <message>
        <source>There is no .lua file in %1.</source>
        <translation>%1에 .lua 파일이 없습니다.</translation>
    </message>
    <message>
        <source>%1 writes, so it was not sent</source>
        <translation>%1은(는) 쓰기 명령이라 보내지 않았습니다</translation>
    </message>
    <message>
        <source>The script has so many locals that only the innermost are shown.</source>
        <translation>지역 변수가 너무 많아 가장 안쪽 것만 보여 줍니다.</translation>
    </message>
    <message>
        <source>The breakpoint&apos;s condition failed: %1</source>
        <translation>중단점의 조건이 실패했습니다: %1</translation>
    </message>
    <message>
        <source>The private server cannot run functions: %1</source>
        <translation>전용 서버가 함수를 실행할 수 없습니다: %1</translation>
    </message>
    <message>
        <source>%1 replies in no fixed order. If the script depends on that order, a real run can differ.</source>
        <translation>%1의 응답에는 정해진 순서가 없습니다. 스크립트가 그 순서에 의존하면 실제 실행은 다를 수 있습니다.</translation>
    </message>
    <message>
        <source>member</source>
        <translation>멤버</translation>
    </message>
    <message>
        <source>The script was stopped. It had written nothing.</source>
        <translation>스크립트를 중지했습니다. 쓴 것은 없었습니다.</translation>
    </message>
    <message>
        <source>The private server has 512 MiB of memory. Your own has no such limit for scripts: do not run this one there.</source>
        <translation>전용 서버의 메모리는 512 MiB입니다. 실제 서버에는 스크립트에 대한 그런 한도가 없으니, 거기서는 실행하지 마세요.</translation>
    </message>
    <message>
        <source>The script returned nothing, which Redis sends as nil. To get a value, end it with return.</source>
        <translation>스크립트가 아무것도 반환하지 않았고, Redis는 이를 nil로 보냅니다. 값을 받으려면 return으로 끝내세요.</translation>
    </message>
    <message>
        <source>It is not known whether the server has this version of the library.</source>
        <translation>서버에 이 버전의 라이브러리가 있는지는 알 수 없습니다.</translation>
    </message>
    <message>
        <source>The server does not have this library, so nothing was sent.</source>
        <translation>서버에 이 라이브러리가 없어 아무것도 보내지 않았습니다.</translation>
    </message>
    <message>
        <source>The server has another version of this library, so nothing was sent.</source>
        <translation>서버에 이 라이브러리의 다른 버전이 있어 아무것도 보내지 않았습니다.</translation>
    </message>
    <message>
        <source>an error with %1</source>
        <translation>%1이(가) 든 오류</translation>
    </message>
    <message>
        <source>from %1 to %2</source>
        <translation>%1 이상 %2 이하</translation>
    </message>
    <message>
        <source>%1 in any order</source>
        <translation>순서와 무관하게 %1</translation>
    </message>
    <message>
        <source>%1, at element %2,</source>
        <translation>%1의 %2번째 요소</translation>
    </message>
    <message>
        <source>a list of fields</source>
        <translation>필드의 목록</translation>
    </message>
    <message>
        <source>The next run starts from the keys as you left them in the console.</source>
        <translation>다음 실행은 콘솔에서 바꿔 둔 키에서 시작합니다.</translation>
    </message>
    <message>
        <source>Paste a call: a command, source code or a log line</source>
        <translation>호출을 붙여 넣으세요: 명령, 소스 코드, 로그</translation>
    </message>
    <message>
        <source>Console</source>
        <translation>콘솔</translation>
    </message>
    <message>
        <source>A plain command, such as HGETALL key</source>
        <translation>HGETALL key 같은 일반 명령</translation>
    </message>
    <message>
        <source>Clear the console</source>
        <translation>콘솔 지우기</translation>
    </message>
    <message>
        <source>Only the start of this reply is shown.</source>
        <translation>응답의 앞부분만 보여 줍니다.</translation>
    </message>
    <message>
        <source>Send</source>
        <translation>보내기</translation>
    </message>
    <message>
        <source>Waiting for the reply. Escape stops waiting.</source>
        <translation>응답을 기다리는 중입니다. Esc를 누르면 그만둡니다.</translation>
    </message>
    <message>
        <source>%1 lines. Enter sends them one after the other.</source>
        <translation>%1행입니다. Enter를 누르면 차례로 보냅니다.</translation>
    </message>
    <message>
        <source>The function to call</source>
        <translation>호출할 함수</translation>
    </message>
    <message>
        <source>Functions</source>
        <translation>함수</translation>
    </message>
    <message>
        <source>No library is loaded there.</source>
        <translation>로드된 라이브러리가 없습니다.</translation>
    </message>
    <message>
        <source>%1 function</source>
        <translation>함수 %1개</translation>
    </message>
    <message>
        <source>%1 functions</source>
        <translation>함수 %1개</translation>
    </message>
    <message>
        <source>Functions on the server</source>
        <translation>서버의 함수</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>열기</translation>
    </message>
    <message>
        <source>Not loaded</source>
        <translation>로드하지 못함</translation>
    </message>
    <message>
        <source>What is replaced</source>
        <translation>교체되는 내용</translation>
    </message>
    <message>
        <source>Load the library %1</source>
        <translation>%1 라이브러리 로드</translation>
    </message>
    <message>
        <source>A library belongs to the whole server: every database and every client gets it.</source>
        <translation>라이브러리는 서버 전체의 것입니다. 모든 데이터베이스와 클라이언트에 적용됩니다.</translation>
    </message>
    <message>
        <source>Load</source>
        <translation>로드</translation>
    </message>
    <message>
        <source>What is written</source>
        <translation>기록되는 내용</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>이름</translation>
    </message>
    <message>
        <source>Keep as a test</source>
        <translation>테스트로 저장</translation>
    </message>
    <message>
        <source>This is a dry run on the keys as they are now. It is added to %1, where you can edit it.</source>
        <translation>지금의 키로 모의 실행한 결과입니다. %1에 추가되며, 거기서 고칠 수 있습니다.</translation>
    </message>
    <message>
        <source>Keep</source>
        <translation>저장</translation>
    </message>
    <message>
        <source>These values come from %1.</source>
        <translation>이 값들은 %1에서 왔습니다.</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>읽는 중…</translation>
    </message>
    <message>
        <source>%1 script</source>
        <translation>스크립트 %1개</translation>
    </message>
    <message>
        <source>%1 scripts</source>
        <translation>스크립트 %1개</translation>
    </message>
    <message>
        <source>Tests</source>
        <translation>테스트</translation>
    </message>
    <message>
        <source>Close the tests</source>
        <translation>테스트 닫기</translation>
    </message>
    <message>
        <source>Running on a private server…</source>
        <translation>전용 서버에서 실행 중…</translation>
    </message>
    <message>
        <source>Watches, call stack and locals</source>
        <translation>조사식, 호출 스택, 지역 변수</translation>
    </message>
    <message>
        <source>Close the variables</source>
        <translation>변수 닫기</translation>
    </message>
    <message>
        <source>New watch</source>
        <translation>새 조사식</translation>
    </message>
    <message>
        <source>Watch an expression, such as ARGV[1] or #items</source>
        <translation>ARGV[1], #items 같은 조사식 추가</translation>
    </message>
    <message>
        <source>Remove the watch</source>
        <translation>조사식 삭제</translation>
    </message>
    <message>
        <source>Variables</source>
        <translation>변수</translation>
    </message>
    <message>
        <source>paused before line %1, on a private copy of the keys</source>
        <translation>%1행 앞에서 일시 정지, 키의 전용 사본에서</translation>
    </message>
    <message>
        <source>as they were before line %1, which failed</source>
        <translation>실패한 %1행 직전의 값</translation>
    </message>
    <message>
        <source>calls it on line %1</source>
        <translation>%1행에서 호출</translation>
    </message>
    <message>
        <source>the script</source>
        <translation>스크립트</translation>
    </message>
    <message>
        <source>The other lines that you pasted are not run. The console runs plain commands.</source>
        <translation>붙여 넣은 다른 행은 실행하지 않습니다. 일반 명령은 콘솔에서 실행하세요.</translation>
    </message>
    <message>
        <source>This is a plain command, and calls no script.</source>
        <translation>스크립트를 호출하지 않는 일반 명령입니다.</translation>
    </message>
    <message>
        <source>Move it to the console</source>
        <translation>콘솔로 옮기기</translation>
    </message>
    <message>
        <source>A dry run takes its library from the server.</source>
        <translation>모의 실행은 서버에서 라이브러리를 가져옵니다.</translation>
    </message>
    <message>
        <source>Open the library</source>
        <translation>라이브러리 열기</translation>
    </message>
    <message>
        <source>Breakpoint on line %1</source>
        <translation>%1행의 중단점</translation>
    </message>
    <message>
        <source>Pause if</source>
        <translation>멈출 조건</translation>
    </message>
    <message>
        <source>Set</source>
        <translation>설정</translation>
    </message>
    <message>
        <source>The library %1 is loaded.</source>
        <translation>%1 라이브러리를 로드했습니다.</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>실행</translation>
    </message>
    <message>
        <source>%1 was sent.</source>
        <translation>%1을(를) 보냈습니다.</translation>
    </message>
    <message>
        <source>FCALL runs the library that the server has.</source>
        <translation>FCALL은 서버에 있는 라이브러리를 실행합니다.</translation>
    </message>
    <message>
        <source>Load this one…</source>
        <translation>이것을 로드…</translation>
    </message>
    <message>
        <source>Line %1 failed.</source>
        <translation>%1행이 실패했습니다.</translation>
    </message>
    <message>
        <source>Show its locals</source>
        <translation>지역 변수 보기</translation>
    </message>
    <message>
        <source>%1 was changed by another program, and is reloaded.</source>
        <translation>다른 프로그램이 %1을(를) 바꾸어 다시 읽었습니다.</translation>
    </message>
    <message>
        <source>Another program has changed %1, and so have you.</source>
        <translation>%1을(를) 다른 프로그램도, 여기서도 바꾸었습니다.</translation>
    </message>
    <message>
        <source>Your version is shown, and is the one that runs.</source>
        <translation>여기서 고친 내용이 보이며, 실행되는 것도 그것입니다.</translation>
    </message>
    <message>
        <source>Load theirs</source>
        <translation>파일 내용 읽기</translation>
    </message>
    <message>
        <source>Keep mine</source>
        <translation>내 것 유지</translation>
    </message>
    <message>
        <source>Go to line</source>
        <translation>행으로 이동</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>행</translation>
    </message>
    <message>
        <source>Go</source>
        <translation>이동</translation>
    </message>
    <message>
        <source>&amp;Tests</source>
        <translation>테스트(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Run the tests</source>
        <translation>테스트 실행(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Keep as a test…</source>
        <translation>테스트로 저장(&amp;K)…</translation>
    </message>
    <message>
        <source>On the ser&amp;ver</source>
        <translation>서버에서(&amp;V)</translation>
    </message>
    <message>
        <source>Open a function…</source>
        <translation>함수 열기…</translation>
    </message>
    <message>
        <source>Go to the console</source>
        <translation>콘솔로 이동</translation>
    </message>
    <message>
        <source>Debu&amp;gger</source>
        <translation>디버거(&amp;G)</translation>
    </message>
    <message>
        <source>Step over</source>
        <translation>다음 행</translation>
    </message>
    <message>
        <source>Step into</source>
        <translation>들어가기</translation>
    </message>
    <message>
        <source>Step out</source>
        <translation>나가기</translation>
    </message>
    <message>
        <source>Breakpoint with a condition…</source>
        <translation>조건부 중단점…</translation>
    </message>
    <message>
        <source>&amp;Go to line…</source>
        <translation>행으로 이동(&amp;G)…</translation>
    </message>
    <message>
        <source>Load with FUNCTION LOAD…</source>
        <translation>FUNCTION LOAD로 로드…</translation>
    </message>
    <message>
        <source>2 owners</source>
        <translation>소유자 둘</translation>
    </message>
    <message>
        <source>A mutex in the process</source>
        <translation>프로세스 안의 뮤텍스</translation>
    </message>
    <message>
        <source>SETNX, then EXPIRE</source>
        <translation>SETNX 다음에 EXPIRE</translation>
    </message>
    <message>
        <source>SET NX EX, and DEL</source>
        <translation>SET NX EX와 DEL</translation>
    </message>
    <message>
        <source>A token: GET, then DEL</source>
        <translation>토큰: GET 다음에 DEL</translation>
    </message>
    <message>
        <source>A token and a script</source>
        <translation>토큰과 스크립트</translation>
    </message>
    <message>
        <source>A hash with a count</source>
        <translation>횟수를 세는 해시</translation>
    </message>
    <message>
        <source>With a watchdog&apos;s renewal</source>
        <translation>워치독의 TTL 재발급</translation>
    </message>
    <message>
        <source>With WAIT for a replica</source>
        <translation>레플리카를 기다리는 WAIT</translation>
    </message>
    <message>
        <source>With a fencing token</source>
        <translation>펜싱 토큰</translation>
    </message>
    <message>
        <source>Lockscope&apos;s plain lock</source>
        <translation>Lockscope의 일반 락</translation>
    </message>
    <message>
        <source>Lockscope&apos;s reentrant lock</source>
        <translation>Lockscope의 재진입 락</translation>
    </message>
    <message>
        <source>The lock is not deterministic, so its schedules cannot be compared. %1 Use `me` as the token, and a TTL as the lease.</source>
        <translation>락이 결정적이지 않아 스케줄끼리 비교할 수 없습니다. %1 토큰에는 `me`를, 리스에는 TTL을 쓰세요.</translation>
    </message>
    <message>
        <source>A lock in the lab may not send %1.</source>
        <translation>실험실의 락은 %1을(를) 보낼 수 없습니다.</translation>
    </message>
    <message>
        <source>Redis is called outside acquire, release and renew.</source>
        <translation>acquire, release, renew 밖에서 Redis를 호출합니다.</translation>
    </message>
    <message>
        <source>A lock needs the functions acquire(key, me) and release(key, me).</source>
        <translation>락에는 acquire(key, me)와 release(key, me) 함수가 있어야 합니다.</translation>
    </message>
    <message>
        <source>The search was stopped.</source>
        <translation>탐색을 중지했습니다.</translation>
    </message>
    <message>
        <source>Both hold it</source>
        <translation>둘 다 가짐</translation>
    </message>
    <message>
        <source>Overlap</source>
        <translation>겹침</translation>
    </message>
    <message>
        <source>Renewed another&apos;s lock</source>
        <translation>남의 락을 갱신함</translation>
    </message>
    <message>
        <source>Waits for itself</source>
        <translation>자기 자신을 기다림</translation>
    </message>
    <message>
        <source>Stuck for ever</source>
        <translation>영영 막힘</translation>
    </message>
    <message>
        <source>Never acquired</source>
        <translation>아무도 얻지 못함</translation>
    </message>
    <message>
        <source>Make both hold it</source>
        <translation>둘 다 갖게 하세요</translation>
    </message>
    <message>
        <source>Make one remove another&apos;s lock</source>
        <translation>남의 락을 지우게 하세요</translation>
    </message>
    <message>
        <source>Make one renew another&apos;s lock</source>
        <translation>남의 락을 갱신하게 하세요</translation>
    </message>
    <message>
        <source>Make one wait for itself</source>
        <translation>자기 자신을 기다리게 하세요</translation>
    </message>
    <message>
        <source>Make it stuck for ever</source>
        <translation>영영 막히게 하세요</translation>
    </message>
    <message>
        <source>Show that nobody gets it</source>
        <translation>아무도 얻지 못함을 보이세요</translation>
    </message>
    <message>
        <source>Crash</source>
        <translation>크래시</translation>
    </message>
    <message>
        <source>Slow client</source>
        <translation>느린 클라이언트</translation>
    </message>
    <message>
        <source>Long job</source>
        <translation>긴 작업</translation>
    </message>
    <message>
        <source>The job outlasts the lease, unless renew extends it.</source>
        <translation>renew가 연장하지 않으면 작업이 리스보다 길어집니다.</translation>
    </message>
    <message>
        <source>%1 steps</source>
        <translation>%1 진행</translation>
    </message>
    <message>
        <source>%1 renews</source>
        <translation>%1 갱신</translation>
    </message>
    <message>
        <source>%1&apos;s WAIT times out</source>
        <translation>%1의 WAIT 시간 초과</translation>
    </message>
    <message>
        <source>%1 crashes</source>
        <translation>%1 중단</translation>
    </message>
    <message>
        <source>%1 expires</source>
        <translation>%1 만료</translation>
    </message>
    <message>
        <source>The replica catches up</source>
        <translation>레플리카가 따라잡음</translation>
    </message>
    <message>
        <source>Fail over</source>
        <translation>장애 조치</translation>
    </message>
    <message>
        <source>Failover: the latest writes are lost</source>
        <translation>장애 조치: 최근의 쓰기가 사라짐</translation>
    </message>
    <message>
        <source>writes to the resource with token %1</source>
        <translation>자원에 씀 (토큰 %1)</translation>
    </message>
    <message>
        <source>is refused</source>
        <translation>거절됨</translation>
    </message>
    <message>
        <source>holds it twice</source>
        <translation>두 번 잡음</translation>
    </message>
    <message>
        <source>is refused by its own lock</source>
        <translation>자기 락에 거절됨</translation>
    </message>
    <message>
        <source>has one hold left</source>
        <translation>한 번 남음</translation>
    </message>
    <message>
        <source>is done</source>
        <translation>끝남</translation>
    </message>
    <message>
        <source>accepted</source>
        <translation>받아들여짐</translation>
    </message>
    <message>
        <source>no keys</source>
        <translation>키 없음</translation>
    </message>
    <message>
        <source>%1&apos;s renewal changed the lock of %2.</source>
        <translation>%1의 갱신이 %2의 락을 바꾸었습니다.</translation>
    </message>
    <message>
        <source>%1 holds the lock and was refused it, so it would wait for itself.</source>
        <translation>%1는 락을 가진 채로 거절당했으므로 자기 자신을 기다리게 됩니다.</translation>
    </message>
    <message>
        <source>%1 clients try once each.</source>
        <translation>클라이언트 %1개가 한 번씩 시도합니다.</translation>
    </message>
    <message>
        <source>No faults.</source>
        <translation>장애 없음.</translation>
    </message>
    <message>
        <source>Faults: %1.</source>
        <translation>장애: %1.</translation>
    </message>
    <message>
        <source>Each may renew once.</source>
        <translation>저마다 한 번 갱신할 수 있습니다.</translation>
    </message>
    <message>
        <source>The search did not finish: only the %1 shortest schedules were run.</source>
        <translation>탐색이 끝나지 않았습니다. 가장 짧은 스케줄 %1개만 실행했습니다.</translation>
    </message>
    <message>
        <source>Write your own lock</source>
        <translation>직접 만드는 락</translation>
    </message>
    <message>
        <source>Step %1</source>
        <translation>%1단계</translation>
    </message>
    <message>
        <source>The solution fails: %1</source>
        <translation>풀이가 실패합니다: %1</translation>
    </message>
    <message>
        <source>A wrong answer passes: %1</source>
        <translation>틀린 답이 통과합니다: %1</translation>
    </message>
    <message>
        <source>Without the fix</source>
        <translation>해결책 없이</translation>
    </message>
    <message>
        <source>With the fix</source>
        <translation>해결책 적용</translation>
    </message>
    <message>
        <source>An answer to &quot;%1&quot; was not graded: no such exercise is among the lessons.</source>
        <translation>&quot;%1&quot;의 답은 채점하지 않았습니다. 레슨 중에 그런 연습 문제가 없습니다.</translation>
    </message>
    <message>
        <source>%1, step %2</source>
        <translation>%1, %2단계</translation>
    </message>
    <message>
        <source>passed</source>
        <translation>통과</translation>
    </message>
    <message>
        <source>assisted</source>
        <translation>도움 받음</translation>
    </message>
    <message>
        <source>failed</source>
        <translation>실패</translation>
    </message>
    <message>
        <source>There is no .json file of answers in %1.</source>
        <translation>%1에 .json 답안 파일이 없습니다.</translation>
    </message>
    <message>
        <source>%1 is registered twice.</source>
        <translation>%1이(가) 두 번 등록됩니다.</translation>
    </message>
    <message>
        <source>%1 has no cases.</source>
        <translation>%1에 케이스가 없습니다.</translation>
    </message>
    <message>
        <source>believes that it holds the lock</source>
        <translation>락을 가졌다고 믿음</translation>
    </message>
    <message>
        <source>%1 has crashed</source>
        <translation>%1 중단됨</translation>
    </message>
    <message>
        <source>%1 believes</source>
        <translation>%1 가졌다고 믿음</translation>
    </message>
    <message>
        <source>Keys afterwards</source>
        <translation>이후의 키</translation>
    </message>
    <message>
        <source>SVG (*.svg)</source>
        <translation>SVG (*.svg)</translation>
    </message>
    <message>
        <source>PNG (*.png)</source>
        <translation>PNG (*.png)</translation>
    </message>
    <message>
        <source>Puzzle</source>
        <translation>퍼즐</translation>
    </message>
    <message>
        <source>Save the diagram as a picture…</source>
        <translation>다이어그램을 그림으로 저장…</translation>
    </message>
    <message>
        <source>Violations</source>
        <translation>위반</translation>
    </message>
    <message>
        <source>Searching…</source>
        <translation>탐색 중…</translation>
    </message>
    <message>
        <source>%1 schedules so far.</source>
        <translation>지금까지 스케줄 %1개.</translation>
    </message>
    <message>
        <source>Break it</source>
        <translation>깨 보기</translation>
    </message>
    <message>
        <source>The code has changed.</source>
        <translation>코드가 바뀌었습니다.</translation>
    </message>
    <message>
        <source>The search did not finish, so there may be more.</source>
        <translation>탐색이 끝나지 않았으므로 더 있을 수 있습니다.</translation>
    </message>
    <message>
        <source>No violation was found.</source>
        <translation>위반을 찾지 못했습니다.</translation>
    </message>
    <message>
        <source>None so far.</source>
        <translation>아직은 없습니다.</translation>
    </message>
    <message>
        <source>The same schedule no longer breaks it.</source>
        <translation>같은 스케줄로는 더 이상 깨지지 않습니다.</translation>
    </message>
    <message>
        <source>Each redis.call is one round trip, and anything may happen between two.</source>
        <translation>redis.call 하나가 왕복 한 번이고, 그 사이에는 무슨 일이든 일어날 수 있습니다.</translation>
    </message>
    <message>
        <source>%1, in %2 moves.</source>
        <translation>%2수 안에 %1.</translation>
    </message>
    <message>
        <source>Moves so far: %1</source>
        <translation>지금까지 %1수</translation>
    </message>
    <message>
        <source>That took %1 moves. It can be done in %2.</source>
        <translation>%1수가 걸렸습니다. %2수로도 됩니다.</translation>
    </message>
    <message>
        <source>La&amp;b</source>
        <translation>실험실(&amp;B)</translation>
    </message>
    <message>
        <source>Make an e&amp;xercise of it…</source>
        <translation>연습 문제로 만들기(&amp;X)…</translation>
    </message>
    <message>
        <source>%1 schedules were run, on a private server</source>
        <translation>전용 서버에서 스케줄 %1개를 실행했습니다</translation>
    </message>
    <message>
        <source>The lab runs on a private server, and never on your own</source>
        <translation>실험실은 전용 서버에서만 실행하며, 실제 서버는 건드리지 않습니다</translation>
    </message>
    <message>
        <source>Start &amp;from</source>
        <translation>예제에서 시작(&amp;F)</translation>
    </message>
    <message>
        <source>The lock&apos;s code</source>
        <translation>락의 코드</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>무르기</translation>
    </message>
    <message>
        <source>Clear</source>
        <translation>비우기</translation>
    </message>
    <message>
        <source>Other moves</source>
        <translation>다른 수</translation>
    </message>
    <message>
        <source>No chosen fault can happen yet</source>
        <translation>고른 장애는 아직 일어날 수 없습니다</translation>
    </message>
    <message>
        <source>Faults</source>
        <translation>장애</translation>
    </message>
    <message>
        <source>Three</source>
        <translation>셋</translation>
    </message>
    <message>
        <source>Three clients, not two.</source>
        <translation>클라이언트를 둘이 아니라 셋으로 합니다.</translation>
    </message>
    <message>
        <source>Take it twice</source>
        <translation>두 번 잡기</translation>
    </message>
    <message>
        <source>May overlap</source>
        <translation>겹침 허용</translation>
    </message>
    <message>
        <source>Done, with help</source>
        <translation>완료, 도움 받음</translation>
    </message>
    <message>
        <source>Solved, with the solution&apos;s help</source>
        <translation>풀이의 도움으로 풀었습니다</translation>
    </message>
    <message>
        <source>Chec&amp;k my lessons</source>
        <translation>내 레슨 검사(&amp;K)</translation>
    </message>
    <message>
        <source>Save &amp;my answers…</source>
        <translation>내 답안 저장(&amp;M)…</translation>
    </message>
    <message>
        <source>You have not answered any exercise yet.</source>
        <translation>아직 답한 연습 문제가 없습니다.</translation>
    </message>
    <message>
        <source>Save my answers</source>
        <translation>내 답안 저장</translation>
    </message>
    <message>
        <source>Your name</source>
        <translation>이름</translation>
    </message>
    <message>
        <source>&amp;Code</source>
        <translation>코드(&amp;C)</translation>
    </message>
    <message>
        <source>Open in the la&amp;b</source>
        <translation>실험실에서 열기(&amp;B)</translation>
    </message>
    <message>
        <source>Each client&apos;s job: acquire, GET counter, SET it one higher, release.</source>
        <translation>각 클라이언트의 작업: acquire, GET counter, 1을 더해 SET, release.</translation>
    </message>
    <message>
        <source>Make an exercise</source>
        <translation>연습 문제 만들기</translation>
    </message>
    <message>
        <source>Title</source>
        <translation>제목</translation>
    </message>
    <message>
        <source>Task</source>
        <translation>과제</translation>
    </message>
    <message>
        <source>Every learner will be able to read them.</source>
        <translation>모든 학습자가 이 값을 읽을 수 있습니다.</translation>
    </message>
    <message>
        <source>Your lock is the solution. An answer passes where the lab finds no violation.</source>
        <translation>지금의 락이 풀이입니다. 실험실이 위반을 찾지 못한 답은 통과합니다.</translation>
    </message>
    <message>
        <source>Withhold the solution: it is not written into the lesson</source>
        <translation>풀이 빼기: 레슨에 기록하지 않습니다</translation>
    </message>
    <message>
        <source>Save as CSV…</source>
        <translation>CSV로 저장…</translation>
    </message>
    <message>
        <source>Grades</source>
        <translation>채점 결과</translation>
    </message>
    <message>
        <source>The selected answer</source>
        <translation>선택한 답</translation>
    </message>
    <message>
        <source>Select a mark to see the answer, and why it failed.</source>
        <translation>결과를 선택하면 답과 실패 이유가 보입니다.</translation>
    </message>
    <message>
        <source>Running the answers again: %1 of %2 files</source>
        <translation>답을 다시 실행하는 중: 파일 %2개 중 %1개</translation>
    </message>
    <message>
        <source>Learner</source>
        <translation>학습자</translation>
    </message>
    <message>
        <source>Passed</source>
        <translation>통과</translation>
    </message>
    <message>
        <source>An exercise is a script for EVAL, not a function.</source>
        <translation>연습 문제는 함수가 아니라 EVAL 스크립트여야 합니다.</translation>
    </message>
    <message>
        <source>%1 hold</source>
        <translation>보유 %1건</translation>
    </message>
    <message>
        <source>%1 holds</source>
        <translation>보유 %1건</translation>
    </message>
    <message>
        <source>Other owners: %1</source>
        <translation>그 밖의 소유자: %1</translation>
    </message>
    <message>
        <source>The holder seems alive: %1.</source>
        <translation>소유자가 살아 있는 것으로 보입니다: %1.</translation>
    </message>
    <message>
        <source>Whether the holder is alive is not known: %1.</source>
        <translation>소유자가 살아 있는지 알 수 없습니다: %1.</translation>
    </message>
    <message>
        <source>the lock is not being read</source>
        <translation>이 락을 읽지 못하고 있음</translation>
    </message>
    <message>
        <source>This owner no longer holds the lock.</source>
        <translation>이 소유자는 더 이상 락을 잡고 있지 않습니다.</translation>
    </message>
    <message>
        <source>The holder may be dead: it last renewed %1 ago, and is overdue.</source>
        <translation>소유자가 중단되었을 수 있습니다: %1 전에 마지막으로 갱신했고, 다음 갱신이 늦었습니다.</translation>
    </message>
    <message>
        <source>A paused process looks the same.</source>
        <translation>잠시 멈춘 프로세스도 똑같이 보입니다.</translation>
    </message>
    <message>
        <source>renewed %1 ago</source>
        <translation>%1 전에 갱신함</translation>
    </message>
    <message>
        <source>%1 was still connected at the last check</source>
        <translation>마지막 확인 때 %1 연결이 살아 있었음</translation>
    </message>
    <message>
        <source>it last renewed %1 ago</source>
        <translation>%1 전에 마지막으로 갱신함</translation>
    </message>
    <message>
        <source>no renewal was seen in %1</source>
        <translation>%1 동안 갱신을 보지 못함</translation>
    </message>
    <message>
        <source>No new holder has been seen yet. A short hold can be missed.</source>
        <translation>새 소유자는 아직 보지 못했습니다. 짧은 보유는 놓칠 수 있습니다.</translation>
    </message>
    <message>
        <source>Seen with a new holder since: %1 of %2.</source>
        <translation>그 뒤 새 소유자가 보인 락: %2개 중 %1개.</translation>
    </message>
    <message>
        <source>No lock was found under this key.</source>
        <translation>이 키에서 락을 찾지 못했습니다.</translation>
    </message>
    <message>
        <source>Whether it is held is not known.</source>
        <translation>잡혀 있는지 알 수 없습니다.</translation>
    </message>
    <message>
        <source>Writes are turned off again after one release, or after %1.</source>
        <translation>한 번 해제하거나 %1이 지나면 쓰기가 다시 꺼집니다.</translation>
    </message>
    <message>
        <source>Open in a new &amp;window</source>
        <translation>새 창에서 열기(&amp;W)</translation>
    </message>
    <message>
        <source>Private servers</source>
        <translation>전용 서버</translation>
    </message>
    <message>
        <source>&amp;Manual</source>
        <translation>설명서 (영문)(&amp;M)</translation>
    </message>
    <message>
        <source>Manual</source>
        <translation>설명서 (영문)</translation>
    </message>
    <message>
        <source>Shortcuts on this screen</source>
        <translation>이 화면의 단축키</translation>
    </message>
    <message>
        <source>&amp;Shortcuts</source>
        <translation>단축키(&amp;S)</translation>
    </message>
    <message>
        <source>Contents</source>
        <translation>목차</translation>
    </message>
    <message>
        <source>Copy an incident report</source>
        <translation>장애 보고서 복사</translation>
    </message>
    <message>
        <source>Held for</source>
        <translation>보유 시간</translation>
    </message>
    <message>
        <source>These settings are saved with a named connection.</source>
        <translation>이 설정은 이름이 있는 연결에 함께 저장됩니다.</translation>
    </message>
    <message>
        <source>New w&amp;indow…</source>
        <translation>새 창(&amp;I)…</translation>
    </message>
    <message>
        <source>Copy the report</source>
        <translation>보고서 복사</translation>
    </message>
    <message>
        <source>Save the report…</source>
        <translation>보고서 저장…</translation>
    </message>
    <message>
        <source>Gives up its own lock</source>
        <translation>자기 락을 포기함</translation>
    </message>
    <message>
        <source>Not released</source>
        <translation>해제되지 않음</translation>
    </message>
    <message>
        <source>Make one give up its own lock</source>
        <translation>한쪽이 자기 락을 포기하게 만드세요</translation>
    </message>
    <message>
        <source>Show that a release leaves it locked</source>
        <translation>해제한 뒤에도 잠겨 있음을 보이세요</translation>
    </message>
    <message>
        <source>runs %1, with no command sent</source>
        <translation>%1 실행, 보낸 명령 없음</translation>
    </message>
    <message>
        <source>seems alive</source>
        <translation>살아 있는 듯함</translation>
    </message>
    <message>
        <source>see below</source>
        <translation>아래 참고</translation>
    </message>
    <message>
        <source>The script failed, so this case would expect that error.</source>
        <translation>스크립트가 실패했으므로 이 케이스는 그 오류를 기대하게 됩니다.</translation>
    </message>
    <message>
        <source>Could not create the directory %1: %2</source>
        <translation>디렉터리 %1 생성 실패: %2</translation>
    </message>
    <message>
        <source>The journal cannot be written. %1</source>
        <translation>저널에 쓸 수 없습니다. %1</translation>
    </message>
    <message>
        <source>%1 is not a %2 file, and was not replaced. Choose another path.</source>
        <translation>%1 파일은 %2 파일이 아니므로 덮어쓰지 않았습니다. 다른 경로를 지정하세요.</translation>
    </message>
    <message>
        <source>--set %1 has no effect: the connection uses no placeholder of that name.</source>
        <translation>--set %1 옵션은 효과가 없습니다. 이 연결은 그 이름의 플레이스홀더를 쓰지 않습니다.</translation>
    </message>
    <message>
        <source>the database in the URL</source>
        <translation>URL의 데이터베이스</translation>
    </message>
    <message>
        <source>The profile expression %1 is malformed.</source>
        <translation>프로필 표현식 %1의 형식이 잘못되었습니다.</translation>
    </message>
    <message>
        <source>The text has more than the limit of %1 profile names.</source>
        <translation>텍스트의 프로필 이름이 한도인 %1개를 넘습니다.</translation>
    </message>
    <message>
        <source>%1 is ambiguous: the text gives one value, and the environment variable has another.</source>
        <translation>%1 값이 모호합니다. 텍스트의 값과 환경 변수의 값이 다릅니다.</translation>
    </message>
    <message>
        <source>%1 lists a replica at %2, which is not read: the password goes only to addresses that you name. To approve it, map it in the connection&apos;s settings (--map %2=%3).</source>
        <translation>%1 서버가 %2 주소의 복제본을 알리지만 읽지 않습니다. 비밀번호는 직접 지정한 주소로만 보냅니다. 승인하려면 연결 설정에서 주소를 매핑하세요(--map %2=%3).</translation>
    </message>
    <message>
        <source>This is a deadlock only if each connection is one thread. Threads that share a connection pool look the same.</source>
        <translation>연결 하나가 스레드 하나일 때만 데드락입니다. 연결 풀을 함께 쓰는 스레드들도 똑같이 보입니다.</translation>
    </message>
    <message>
        <source>The cycle has ended.</source>
        <translation>순환은 끝났습니다.</translation>
    </message>
    <message>
        <source>A thread dump of each holder shows whether it waits for another lock.</source>
        <translation>각 소유자의 스레드 덤프를 보면 다른 락을 기다리는지 알 수 있습니다.</translation>
    </message>
    <message>
        <source>The comparison fails every time, so the lock stays until it expires.</source>
        <translation>비교가 매번 실패하므로 락은 만료될 때까지 남습니다.</translation>
    </message>
    <message>
        <source>The lock was acquired as %1, but %2 tried to release or renew it as %3.</source>
        <translation>락은 %1(으)로 획득했지만 %2은(는) %3(으)로 해제하거나 갱신하려 했습니다.</translation>
    </message>
    <message>
        <source>Apply the same key prefix and key serialiser to both commands.</source>
        <translation>두 명령에 같은 키 접두사와 키 직렬화기를 적용하세요.</translation>
    </message>
    <message>
        <source>%1 stores the owner %2, but %3 compared it with %4.</source>
        <translation>%1에 저장된 소유자는 %2이지만 %3은(는) %4와(과) 비교했습니다.</translation>
    </message>
    <message>
        <source>Apply the same value serialiser to the stored token and to the compared token.</source>
        <translation>저장하는 토큰과 비교하는 토큰에 같은 값 직렬화기를 적용하세요.</translation>
    </message>
    <message>
        <source>%1 overwrote %2 while %3 held it.</source>
        <translation>%3이(가) 잡고 있는 동안 %1이(가) %2을(를) 덮어썼습니다.</translation>
    </message>
    <message>
        <source>That broke the lock: the holder continues to work without it.</source>
        <translation>락이 깨졌습니다. 소유자는 락 없이 작업을 계속합니다.</translation>
    </message>
    <message>
        <source>Write the key only if it is absent, or after comparing the owner.</source>
        <translation>키가 없을 때나 소유자를 비교한 뒤에만 키를 쓰세요.</translation>
    </message>
    <message>
        <source>Release does not match the lock</source>
        <translation>해제가 락과 맞지 않음</translation>
    </message>
    <message>
        <source>Not renewed</source>
        <translation>갱신되지 않음</translation>
    </message>
    <message>
        <source>Show that a renewal does not extend the lease</source>
        <translation>갱신해도 리스가 늘어나지 않음을 보이세요</translation>
    </message>
    <message>
        <source>Only a failover breaks this lock.</source>
        <translation>이 락은 장애 조치가 있을 때만 깨집니다.</translation>
    </message>
    <message>
        <source>The recorder&apos;s clock was set back, so %1 occurs more than once. The last time is shown.</source>
        <translation>녹화 중에 시계가 뒤로 조정되어 %1 시각이 두 번 이상 나타납니다. 마지막 것을 표시합니다.</translation>
    </message>
    <message>
        <source>The recorder was suspended from %1 to %2, and had not yet searched again.</source>
        <translation>녹화가 %1부터 %2까지 일시 중단되었고, 아직 다시 검색하기 전이었습니다.</translation>
    </message>
    <message>
        <source>Only keys that match %1 were recorded, so locks that match %2 may be missing.</source>
        <translation>%1에 일치하는 키만 녹화되었으므로 %2에 일치하는 락이 빠졌을 수 있습니다.</translation>
    </message>
    <message>
        <source>It is a recording of another server than %1. Record to another file.</source>
        <translation>%1이(가) 아닌 다른 서버의 녹화 파일입니다. 다른 파일에 녹화하세요.</translation>
    </message>
    <message>
        <source>The topology changed during the scan.</source>
        <translation>스캔 도중 토폴로지가 바뀌었습니다.</translation>
    </message>
    <message>
        <source>The key is ambiguous: it names %1. Put the database in the URL, or give the stored bytes with --quoted-input.</source>
        <translation>키가 모호합니다. 해당하는 키: %1. URL에 데이터베이스를 지정하거나 --quoted-input으로 저장된 바이트를 지정하세요.</translation>
    </message>
    <message>
        <source>The owner is ambiguous: it may name %1. Give it in full.</source>
        <translation>소유자가 모호합니다. 해당할 수 있는 소유자: %1. 전체 값으로 지정하세요.</translation>
    </message>
    <message>
        <source>The key is not in database 0, and may be in another: INFO is denied, so it is not known which have keys. Put the database in the URL.</source>
        <translation>키가 데이터베이스 0에는 없지만 다른 데이터베이스에 있을 수 있습니다. INFO가 거부되어 어느 데이터베이스에 키가 있는지 알 수 없습니다. URL에 데이터베이스를 지정하세요.</translation>
    </message>
    <message>
        <source>No such key holds a lock in %1.</source>
        <translation>%1에는 락을 담은 그런 키가 없습니다.</translation>
    </message>
    <message>
        <source>Not read, although there are keys: %1.</source>
        <translation>키가 있지만 읽지 않음: %1.</translation>
    </message>
    <message>
        <source>Similar keys: %1.</source>
        <translation>비슷한 키: %1.</translation>
    </message>
    <message>
        <source>On %1, not every key was examined, because %2. Locks under other names may be missing.</source>
        <translation>%1에서는 일부 키만 검사했습니다(이유: %2). 다른 이름의 락은 빠졌을 수 있습니다.</translation>
    </message>
    <message>
        <source>not every key examined</source>
        <translation>일부 키만 검사함</translation>
    </message>
    <message>
        <source>A lock had more than %1 holders or waiters. The others are not listed.</source>
        <translation>소유자나 대기자가 %1개를 넘는 락이 있었습니다. 나머지는 표시하지 않습니다.</translation>
    </message>
    <message>
        <source>Only %1 waits were searched for deadlocks.</source>
        <translation>대기 %1건에서만 데드락을 찾았습니다.</translation>
    </message>
    <message>
        <source>Only the first %1 key prefixes are listed.</source>
        <translation>처음 %1개의 키 접두사만 표시합니다.</translation>
    </message>
    <message>
        <source>Only the first %1 scripts are listed.</source>
        <translation>처음 %1개의 스크립트만 표시합니다.</translation>
    </message>
    <message>
        <source>Only the first %1 clients of a lock are counted separately.</source>
        <translation>락마다 처음 %1개의 클라이언트만 따로 집계합니다.</translation>
    </message>
    <message>
        <source>A finding that was seen on many keys names only the first %1.</source>
        <translation>여러 키에서 나타난 진단은 처음 %1개의 키만 표시합니다.</translation>
    </message>
    <message>
        <source>%1, field %2</source>
        <translation>%1, 필드 %2</translation>
    </message>
    <message>
        <source>The text has more than %1 calls, and only the first %1 were read.</source>
        <translation>텍스트에 호출이 %1개보다 많아 처음 %1개만 읽었습니다.</translation>
    </message>
    <message>
        <source>The value of the key %1, of type %2, cannot be read, so a test could not compare it.</source>
        <translation>%2 타입인 키 %1의 값은 읽을 수 없어 테스트에서 비교할 수 없습니다.</translation>
    </message>
    <message>
        <source>JSON quotes</source>
        <translation>JSON 따옴표</translation>
    </message>
    <message>
        <source>serialisation</source>
        <translation>직렬화</translation>
    </message>
    <message>
        <source>a prefix</source>
        <translation>접두사</translation>
    </message>
    <message>
        <source>The lock %1 holds the token %2, and the script was given %3. They differ only by %4.</source>
        <translation>락 %1의 토큰은 %2인데 스크립트가 받은 값은 %3입니다. 둘은 %4만 다릅니다.</translation>
    </message>
    <message>
        <source>Nothing was released (release-mismatch). %1</source>
        <translation>아무것도 해제되지 않았습니다(release-mismatch). %1</translation>
    </message>
    <message>
        <source>The key %1 does not exist. The search for a lock whose key differs from it only by a prefix or an encoding was incomplete.</source>
        <translation>키 %1이(가) 없습니다. 접두사나 인코딩만 다른 키의 락을 찾는 검색은 끝까지 하지 못했습니다.</translation>
    </message>
    <message>
        <source>The script was given the key %1, which does not exist, and the lock is held under %2. They differ only by %3.</source>
        <translation>스크립트가 받은 키 %1은(는) 없고, 락은 %2에 잡혀 있습니다. 둘은 %3만 다릅니다.</translation>
    </message>
    <message>
        <source>Only the first 10,000 lines of redis.log and redis.debug are listed.</source>
        <translation>redis.log와 redis.debug는 처음 10,000줄만 표시합니다.</translation>
    </message>
    <message>
        <source>%1 more change is not listed.</source>
        <translation>변경 %1개는 표시하지 않았습니다.</translation>
    </message>
    <message>
        <source>%1 more changes are not listed.</source>
        <translation>변경 %1개는 표시하지 않았습니다.</translation>
    </message>
    <message>
        <source>any stream id</source>
        <translation>임의의 스트림 ID</translation>
    </message>
    <message>
        <source>%1 was not traced: it is a replica, whose MONITOR shows no refused attempts and no clients of the master. Trace its master.</source>
        <translation>%1은(는) 추적하지 않았습니다. 레플리카의 MONITOR에는 거부된 시도와 마스터의 클라이언트가 나타나지 않습니다. 마스터를 추적하세요.</translation>
    </message>
    <message>
        <source>Keys that %1 evicted during the trace: %2. MONITOR does not show which, so a held lock may be among them.</source>
        <translation>추적 중에 %1에서 축출된 키: %2개. MONITOR로는 어떤 키인지 알 수 없으므로 잡혀 있던 락이 포함되었을 수 있습니다.</translation>
    </message>
    <message>
        <source>The capture is empty: it contains no command.</source>
        <translation>캡처가 비어 있습니다. 명령이 하나도 없습니다.</translation>
    </message>
    <message>
        <source>The capture has scripts (%1) but no line marked &quot;lua]&quot;. Without those lines, the effect of a script is not known.</source>
        <translation>캡처에 스크립트(%1개)는 있지만 &quot;lua]&quot;로 표시된 줄이 없습니다. 그 줄이 없으면 스크립트가 한 일을 알 수 없습니다.</translation>
    </message>
    <message>
        <source>The capture seems to be of a replica: its only writes are those that %1 replicated. Capture the master, which has the refused attempts and the clients.</source>
        <translation>레플리카의 캡처로 보입니다. 쓰기가 %1에서 복제된 것뿐입니다. 거부된 시도와 클라이언트가 나타나는 마스터를 캡처하세요.</translation>
    </message>
    <message>
        <source>%1 (needs a failover)</source>
        <translation>%1 (장애 조치 시)</translation>
    </message>
    <message>
        <source>Read &amp;every key, even where that changes what the server evicts</source>
        <translation>서버의 축출 대상이 달라지더라도 모든 키 읽기(&amp;E)</translation>
    </message>
    <message>
        <source>Search every &amp;database that has keys, even if the URL names one</source>
        <translation>URL에 지정되어 있어도 키가 있는 모든 데이터베이스 검색(&amp;D)</translation>
    </message>
    <message>
        <source>Choose one of the first %1:</source>
        <translation>처음 %1개 중 하나를 선택하세요:</translation>
    </message>
    <message>
        <source>The file %1 does not exist.</source>
        <translation>%1 파일이 없습니다.</translation>
    </message>
    <message>
        <source>%1 was written by a newer Lockscope, and was not modified. Upgrade Lockscope.</source>
        <translation>%1 파일은 더 새로운 Lockscope가 쓴 것이어서 수정하지 않았습니다. Lockscope를 업그레이드하세요.</translation>
    </message>
    <message>
        <source>The required field &quot;%1&quot; is missing or invalid.</source>
        <translation>필수 필드 &quot;%1&quot;이(가) 없거나 올바르지 않습니다.</translation>
    </message>
    <message>
        <source>%1 is damaged, and was not modified. Repair or move the file. (%2)</source>
        <translation>%1 파일이 손상되어 수정하지 않았습니다. 파일을 복구하거나 옮기세요. (%2)</translation>
    </message>
    <message>
        <source>The value must be a JSON object.</source>
        <translation>값은 JSON 객체여야 합니다.</translation>
    </message>
    <message>
        <source>Unknown field. Remove it or check its spelling.</source>
        <translation>알 수 없는 필드입니다. 제거하거나 철자를 확인하세요.</translation>
    </message>
    <message>
        <source>The value must be true or false.</source>
        <translation>값은 true 또는 false여야 합니다.</translation>
    </message>
    <message>
        <source>The value must be an integer from %1 to %2.</source>
        <translation>값은 %1 이상 %2 이하의 정수여야 합니다.</translation>
    </message>
    <message>
        <source>The value must be a non-empty string.</source>
        <translation>값은 비어 있지 않은 문자열이어야 합니다.</translation>
    </message>
    <message>
        <source>The value must be an array of non-empty strings.</source>
        <translation>값은 비어 있지 않은 문자열의 배열이어야 합니다.</translation>
    </message>
    <message>
        <source>The value must be an array, and not empty if the field is required.</source>
        <translation>값은 배열이어야 하며, 필수 필드라면 비어 있으면 안 됩니다.</translation>
    </message>
    <message>
        <source>The value must be a string, or an object with one string per language, such as {&quot;en&quot;: &quot;…&quot;}.</source>
        <translation>값은 문자열이거나 {&quot;en&quot;: &quot;…&quot;}처럼 언어별 문자열을 담은 객체여야 합니다.</translation>
    </message>
    <message>
        <source>Put each setting on a separate line, with its name: “password: …”.</source>
        <translation>설정은 “password: …”처럼 이름을 붙여 한 줄에 하나씩 적으세요.</translation>
    </message>
    <message>
        <source>A $ starts a shell variable, which cannot be expanded here. Substitute its value, or put a literal $ in single quotes.</source>
        <translation>$는 셸 변수를 뜻하는데 여기서는 읽을 수 없습니다. 값을 직접 넣거나, 문자 $라면 작은따옴표로 감싸세요.</translation>
    </message>
    <message>
        <source>The text has no Redis host or URL setting, such as REDIS_URL, spring.data.redis.host or host. If it refers to another file, use that file.</source>
        <translation>텍스트에 REDIS_URL, spring.data.redis.host, host 같은 Redis 호스트나 URL 설정이 없습니다. 다른 파일을 참조하고 있다면 그 파일을 쓰세요.</translation>
    </message>
    <message>
        <source>A value must be on the same line as its setting name.</source>
        <translation>값은 설정 이름과 같은 줄에 있어야 합니다.</translation>
    </message>
    <message>
        <source>Placeholder expansion exceeds the limit of 1,000,000 characters or 16 nesting levels.</source>
        <translation>플레이스홀더를 펼치면 한도인 1,000,000자를 넘거나 서로 참조하는 깊이가 16단계를 넘습니다.</translation>
    </message>
    <message>
        <source>Used the default of: %1.</source>
        <translation>기본값 사용: %1.</translation>
    </message>
    <message>
        <source>Skipped %1 unrelated setting.</source>
        <translation>이 연결과 관계없는 설정 %1개는 제외했습니다.</translation>
    </message>
    <message>
        <source>Skipped %1 unrelated settings.</source>
        <translation>이 연결과 관계없는 설정 %1개는 제외했습니다.</translation>
    </message>
    <message>
        <source>The text disables certificate verification, but Lockscope still verifies it. To disable it, clear the checkbox under TLS, or use --insecure.</source>
        <translation>텍스트에는 인증서 검증이 꺼져 있지만 Lockscope는 그대로 검증합니다. 끄려면 TLS 탭에서 선택을 해제하거나 --insecure를 쓰세요.</translation>
    </message>
    <message>
        <source>With its aliases expanded, the text exceeds a limit: 10,000 values, 1,000,000 characters, or 32 levels.</source>
        <translation>별칭을 펼치면 텍스트가 한도(값 10,000개, 1,000,000자, 중첩 32단계)를 넘습니다.</translation>
    </message>
    <message>
        <source>No permission enables an unavailable command. The server is too old for it, its operator or a managed service has disabled it, or a proxy does not forward it. Behind a proxy, connect directly to the servers.</source>
        <translation>제공되지 않는 명령은 권한을 부여해도 쓸 수 없습니다. 서버가 너무 오래되었거나, 운영자나 관리형 서비스가 명령을 껐거나, 프록시가 전달하지 않는 경우입니다. 프록시를 거치고 있다면 서버에 직접 연결하세요.</translation>
    </message>
    <message>
        <source>The certificate is not verified, so a man-in-the-middle could impersonate this server.</source>
        <translation>인증서를 검증하지 않으므로 중간자가 이 서버를 사칭할 수 있습니다.</translation>
    </message>
    <message>
        <source>The password is also sent to the nodes that the servers announce: %1. With This node only (--this-node-only), it is not sent to replicas or other Cluster nodes.</source>
        <translation>비밀번호는 서버가 알려 주는 노드에도 전송됩니다: %1. &apos;이 노드만&apos;(--this-node-only)을 선택하면 레플리카와 클러스터의 나머지 노드에는 보내지 않습니다.</translation>
    </message>
    <message>
        <source>%1 and %2 serve the same keyspace. Specify only one of them.</source>
        <translation>%1, %2 모두 같은 키 공간을 제공합니다. 하나만 지정하세요.</translation>
    </message>
    <message>
        <source>%1 restarted less than one lease (%2) ago. It may have lost a lock that is still held, and can grant it again.</source>
        <translation>%1 노드가 재시작한 뒤 리스 한 번(%2)만큼도 지나지 않았습니다. 아직 잡혀 있는 락이 유실되어 다시 내줄 수 있습니다.</translation>
    </message>
    <message>
        <source>it was removed from the deployment</source>
        <translation>서버 구성에서 빠졌습니다</translation>
    </message>
    <message>
        <source>The URLs have different TLS settings. Create a connection for each.</source>
        <translation>URL마다 TLS 설정이 다릅니다. 각각 따로 연결을 만드세요.</translation>
    </message>
    <message>
        <source>A production connection needs a name, which is used to confirm writes.</source>
        <translation>운영 연결에는 이름이 필요합니다. 쓰기를 확인할 때 그 이름을 사용합니다.</translation>
    </message>
    <message>
        <source>A connection&apos;s &quot;name&quot;, &quot;endpoints&quot; or &quot;production&quot; field is missing or invalid.</source>
        <translation>연결의 &quot;name&quot;, &quot;endpoints&quot; 또는 &quot;production&quot; 필드가 없거나 올바르지 않습니다.</translation>
    </message>
    <message>
        <source>Set each placeholder with --set, as in --set %1=VALUE.</source>
        <translation>--set %1=VALUE처럼 --set으로 각각의 값을 지정하세요.</translation>
    </message>
    <message>
        <source>The placeholder is the password. Set REDISCLI_AUTH, or use --set %1= if there is none.</source>
        <translation>이 플레이스홀더는 비밀번호입니다. REDISCLI_AUTH를 설정하거나, 비밀번호가 없다면 --set %1= 옵션을 쓰세요.</translation>
    </message>
    <message>
        <source>--%1 cannot be combined with --profile, which has its own settings.</source>
        <translation>--%1 옵션은 자체 설정이 있는 --profile과 함께 쓸 수 없습니다.</translation>
    </message>
    <message>
        <source>Partial coverage: two masters map to %1. Check the address map.</source>
        <translation>일부만 검색: 마스터 두 개가 모두 %1 주소로 연결됩니다. 주소 매핑을 확인하세요.</translation>
    </message>
    <message>
        <source>Partial coverage: %1 is not known to be connected to its master, so its keys may be stale. Connect to the master.</source>
        <translation>일부만 검색: %1이(가) 마스터에 연결되어 있는지 확인되지 않아, 키가 오래된 것일 수 있습니다. 마스터에 연결하세요.</translation>
    </message>
    <message>
        <source>Not every Sentinel reports the master (%1).</source>
        <translation>일부 Sentinel이 마스터를 알려 주지 않습니다(%1).</translation>
    </message>
    <message>
        <source>No Sentinel reports the master, so a failover would not be detected (%1).</source>
        <translation>마스터를 알려 주는 Sentinel이 없어 장애 조치가 일어나도 알 수 없습니다(%1).</translation>
    </message>
    <message>
        <source>%1 depends on randomness or on a clock.</source>
        <translation>%1은(는) 우연이나 시계에 좌우됩니다.</translation>
    </message>
    <message>
        <source>The lab does not support %1: it models one database and one TTL for each key.</source>
        <translation>실험실에는 데이터베이스가 하나, 키마다 리스가 하나뿐이라 %1은(는) 쓸 수 없습니다.</translation>
    </message>
    <message>
        <source>The lock&apos;s code is %1 bytes, over the limit of 64 KiB. Shorten it.</source>
        <translation>락 코드가 %1바이트로 한도 64 KiB를 넘습니다. 줄이세요.</translation>
    </message>
    <message>
        <source>Lua syntax error: %1</source>
        <translation>Lua 구문 오류: %1</translation>
    </message>
    <message>
        <source>A lock needs the functions acquire(key, me) and release(key, me), and must not return a value at the top level.</source>
        <translation>락에는 acquire(key, me)와 release(key, me) 함수가 있어야 하고, 파일 자체는 아무것도 반환하지 않습니다.</translation>
    </message>
    <message>
        <source>%1 is not available in the lab. A lock can only access Redis, through redis.call.</source>
        <translation>실험실에는 %1이(가) 없습니다. 락은 redis.call로 자기 Redis에만 닿을 수 있습니다.</translation>
    </message>
    <message>
        <source>The lock&apos;s code failed: %1</source>
        <translation>락 코드가 실패했습니다: %1</translation>
    </message>
    <message>
        <source>Given the same replies twice, the code behaved differently.</source>
        <translation>같은 응답을 두 번 주었는데 코드가 서로 다르게 동작했습니다.</translation>
    </message>
    <message>
        <source>One call sent over 40 commands. Check for an infinite loop: acquire must make one attempt and return true or false.</source>
        <translation>호출 한 번이 명령을 40개 넘게 보냈습니다. 무한 루프가 있는지 확인하세요. acquire는 한 번 시도하고 true나 false를 반환해야 합니다.</translation>
    </message>
    <message>
        <source>The second return value of acquire is a fencing token, so it must be a number.</source>
        <translation>acquire의 두 번째 결과는 펜싱 토큰이므로 숫자여야 합니다.</translation>
    </message>
    <message>
        <source>This command takes over a millisecond each time, so the lab cannot run it with the clock frozen.</source>
        <translation>이 명령은 매번 1밀리초 넘게 걸려 실험실이 시간을 멈춰 둘 수 없습니다.</translation>
    </message>
    <message>
        <source>Sent twice to the same keys, a command gave different results.</source>
        <translation>같은 키에 두 번 보낸 명령이 서로 다르게 동작했습니다.</translation>
    </message>
    <message>
        <source>A lock in the lab may have at most 50 keys of up to 64 KiB each.</source>
        <translation>실험실의 락은 64 KiB 이하의 키를 50개까지 쓸 수 있습니다.</translation>
    </message>
    <message>
        <source>Make both hold it, with no lease expiring</source>
        <translation>리스가 끝나지 않은 채 둘 다 갖게 하세요</translation>
    </message>
    <message>
        <source>A client stops permanently, at any step.</source>
        <translation>클라이언트가 어느 단계에서든 영영 멈춥니다.</translation>
    </message>
    <message>
        <source>A lease expires at any step, as when a process is paused.</source>
        <translation>프로세스가 멈췄을 때처럼, 리스가 어느 단계에서든 끝납니다.</translation>
    </message>
    <message>
        <source>A replica is promoted, and the latest writes are lost.</source>
        <translation>레플리카가 승격되고 최근의 쓰기가 사라집니다.</translation>
    </message>
    <message>
        <source>%1 acquires again</source>
        <translation>%1 다시 잡기</translation>
    </message>
    <message>
        <source>The lease of %1 expires</source>
        <translation>%1의 리스가 끝남</translation>
    </message>
    <message>
        <source>is in the critical section, with token %1</source>
        <translation>임계 구역에 들어감, 토큰 %1</translation>
    </message>
    <message>
        <source>is in the critical section</source>
        <translation>임계 구역에 들어감</translation>
    </message>
    <message>
        <source>continues working</source>
        <translation>작업을 계속함</translation>
    </message>
    <message>
        <source>detects that it lost the lock</source>
        <translation>락을 잃은 것을 앎</translation>
    </message>
    <message>
        <source>rejected: stale token</source>
        <translation>거부됨: 오래된 토큰</translation>
    </message>
    <message>
        <source>%1 acquired the lock while %2 was still in the critical section, though no lease had expired.</source>
        <translation>리스가 만료되지 않았는데, %2이(가) 아직 임계 구역에 있을 때 %1이(가) 락을 얻었습니다.</translation>
    </message>
    <message>
        <source>A lease expired, and %1 acquired the lock while %2 was still in the critical section. Its token %3 is not above %4, so the resource cannot refuse %2.</source>
        <translation>리스가 끝나, %2가 아직 안에 있을 때 %1가 락을 얻었습니다. 그 토큰 %3이(가) %4보다 크지 않아 자원이 %2를 거절하지 못합니다.</translation>
    </message>
    <message>
        <source>The job of %2 outlasted its lease, and %1 acquired the lock. A renew that extends the lease prevents that.</source>
        <translation>%2의 작업이 리스보다 길어져 %1이(가) 락을 얻었습니다. 리스를 늘리는 renew가 있으면 막을 수 있습니다.</translation>
    </message>
    <message>
        <source>A lease expired, and %1 acquired the lock while %2 was still in the critical section. No lease can prevent that: only a fencing token, as acquire&apos;s second return value, makes it harmless.</source>
        <translation>리스가 끝나, %2이(가) 아직 안에 있는데 %1이(가) 락을 얻었습니다. 어떤 리스로도 막을 수 없습니다. acquire의 두 번째 결과인 펜싱 토큰만이 이를 무해하게 만듭니다.</translation>
    </message>
    <message>
        <source>%1&apos;s %3 removed the lock of %2, which is in the critical section and now unprotected.</source>
        <translation>%1의 %3 함수가 %2의 락을 지웠습니다. %2는 안에 있는데 이제 보호받지 못합니다.</translation>
    </message>
    <message>
        <source>renew reported to %1 that it had lost the lock, which it still holds.</source>
        <translation>%1은(는) 아직 락을 갖고 있는데, renew는 잃었다고 답했습니다.</translation>
    </message>
    <message>
        <source>renew reported to %1 that it still holds the lock, but did not extend the lease. A long job outlasts it.</source>
        <translation>renew는 %1이(가) 아직 락을 갖고 있다고 답했지만 리스를 늘리지 않았습니다. 긴 작업은 리스보다 오래 걸립니다.</translation>
    </message>
    <message>
        <source>The lock was released, but %1 cannot acquire it, even without contention. It stays locked until its lease expires.</source>
        <translation>락을 해제했는데도 혼자 온 %1이(가) 거절당했습니다. 리스가 끝날 때까지 잠긴 채로 남습니다.</translation>
    </message>
    <message>
        <source>No live client holds the lock, and no client can ever acquire it: no lease expiry will free it.</source>
        <translation>살아 있는 소유자가 없는데 아무도 락을 잡을 수 없습니다. 어떤 리스도 이 상태를 끝내지 못합니다.</translation>
    </message>
    <message>
        <source>acquire fails even without contention, on an empty server. It must return its result, and OK reaches Lua as the table {ok = &apos;OK&apos;}.</source>
        <translation>빈 서버에 혼자 온 클라이언트조차 acquire가 거절합니다. 답을 return해야 하며, OK는 Lua에 테이블 {ok = &apos;OK&apos;}로 전달됩니다.</translation>
    </message>
    <message>
        <source>%1 clients try once each, and may acquire the lock twice.</source>
        <translation>클라이언트 %1개가 한 번씩 시도하고, 두 번 잡을 수도 있습니다.</translation>
    </message>
    <message>
        <source>Not checked: %1.</source>
        <translation>찾지 않는 위반: %1.</translation>
    </message>
    <message>
        <source>The resource is assumed to check the fencing token.</source>
        <translation>자원이 펜싱 토큰을 검사한다고 가정합니다.</translation>
    </message>
    <message>
        <source>Every interleaving was covered, by %1 schedules. More clients, retries and other faults were not tried.</source>
        <translation>스케줄 %1개로 그 모든 순서를 살폈습니다. 더 많은 클라이언트, 재시도, 다른 장애는 시험하지 않았습니다.</translation>
    </message>
    <message>
        <source>There is no lesson.json in %1, nor in its subdirectories.</source>
        <translation>%1에도, 그 하위 디렉터리에도 lesson.json이 없습니다.</translation>
    </message>
    <message>
        <source>The value must be an EVAL command.</source>
        <translation>값은 EVAL 명령이어야 합니다.</translation>
    </message>
    <message>
        <source>The action &quot;%1&quot; has a missing or extra client, lock, nodes or seconds field.</source>
        <translation>&quot;%1&quot;에 클라이언트, 락, 노드 또는 초가 빠졌거나 너무 많습니다.</translation>
    </message>
    <message>
        <source>The value must be &quot;%1&quot; or &quot;%2&quot;.</source>
        <translation>&quot;%1&quot; 또는 &quot;%2&quot; 중 하나여야 합니다.</translation>
    </message>
    <message>
        <source>The list must have 1 to %1 distinct names.</source>
        <translation>서로 다른 이름이 1~%1개 필요합니다.</translation>
    </message>
    <message>
        <source>Free play requires the field &quot;lock&quot;.</source>
        <translation>자유 실험에는 &quot;lock&quot; 필드가 필요합니다.</translation>
    </message>
    <message>
        <source>The answers file has format %1, which needs a newer Lockscope.</source>
        <translation>답안 파일의 형식이 %1이라 더 새로운 Lockscope가 필요합니다.</translation>
    </message>
    <message>
        <source>Not an answers file: the &quot;answers&quot; array is missing.</source>
        <translation>답안 파일이 아닙니다. &quot;answers&quot; 배열이 없습니다.</translation>
    </message>
    <message>
        <source>%1, whose solution is withheld and was not run</source>
        <translation>%1: 풀이가 빠져 있어 시험하지 않음</translation>
    </message>
    <message>
        <source>The starter code already passes.</source>
        <translation>학습자의 시작 코드가 이미 통과합니다.</translation>
    </message>
    <message>
        <source>A drill is only parsed, not run</source>
        <translation>훈련은 읽기만 하고 실행하지 않음</translation>
    </message>
    <message>
        <source>Your script passes every test case.</source>
        <translation>스크립트가 모든 테스트 케이스를 통과했습니다.</translation>
    </message>
    <message>
        <source>The drill ended because the sandbox was closed. Start a new drill.</source>
        <translation>샌드박스가 닫혀 실습도 끝났습니다. 새 실습을 시작하세요.</translation>
    </message>
    <message>
        <source>A sandbox node does not respond. Start it again on the Locks screen.</source>
        <translation>응답하지 않는 샌드박스 노드가 있습니다. 락 화면에서 다시 시작하세요.</translation>
    </message>
    <message>
        <source>%1 elapsed</source>
        <translation>%1 경과</translation>
    </message>
    <message>
        <source>fails to acquire %1</source>
        <translation>%1 진입 막힘</translation>
    </message>
    <message>
        <source>Restarted, empty: %1</source>
        <translation>빈 채로 재시작: %1</translation>
    </message>
    <message>
        <source>fast-forward: PEXPIRE reduces every TTL by that time</source>
        <translation>빨리 감기: PEXPIRE로 모든 리스를 그만큼 줄임</translation>
    </message>
    <message>
        <source>A lease expires</source>
        <translation>리스가 끝남</translation>
    </message>
    <message>
        <source>Server reconnected</source>
        <translation>서버 다시 연결됨</translation>
    </message>
    <message>
        <source>A pinned lock changed owner</source>
        <translation>지켜보던 락의 소유자가 바뀌었습니다</translation>
    </message>
    <message>
        <source>%1 timed out after %2 and was stopped.</source>
        <translation>%1이(가) %2 뒤에 타임아웃되어 중단했습니다.</translation>
    </message>
    <message>
        <source>%1 is too slow, so events are dropped.</source>
        <translation>%1이(가) 너무 느려 이벤트를 버리고 있습니다.</translation>
    </message>
    <message>
        <source>%1 exited with status %2.</source>
        <translation>%1이(가) 상태 %2(으)로 종료되었습니다.</translation>
    </message>
    <message>
        <source>%1 more alerts occurred at the same time, and are not listed here.</source>
        <translation>같은 때에 알림이 %1개 더 있었으나 여기에는 표시하지 않았습니다.</translation>
    </message>
    <message>
        <source>Its name matches %1.</source>
        <translation>이름이 %1에 맞습니다.</translation>
    </message>
    <message>
        <source>Its fields match %1.</source>
        <translation>필드가 %1에 맞습니다.</translation>
    </message>
    <message>
        <source>Its value matches %1.</source>
        <translation>값이 %1에 맞습니다.</translation>
    </message>
    <message>
        <source>Releasing the last holder may also delete these keys: %1.</source>
        <translation>마지막 소유자를 해제하면 다음 키도 삭제될 수 있습니다: %1.</translation>
    </message>
    <message>
        <source>The value must be one of: %1.</source>
        <translation>값은 다음 중 하나여야 합니다: %1.</translation>
    </message>
    <message>
        <source>The value must be a key, with at most one &lt;name&gt; placeholder for the members of a set.</source>
        <translation>키여야 합니다. &lt;이름&gt; 하나로 집합의 각 멤버를 나타낼 수 있습니다.</translation>
    </message>
    <message>
        <source>The field is not allowed when &quot;release&quot; is &quot;%1&quot;.</source>
        <translation>&quot;release&quot;가 &quot;%1&quot;이면 이 필드를 쓸 수 없습니다.</translation>
    </message>
    <message>
        <source>The field is required when &quot;release&quot; is &quot;%1&quot;.</source>
        <translation>&quot;release&quot;가 &quot;%1&quot;이면 이 필드가 필요합니다.</translation>
    </message>
    <message>
        <source>A format cannot have both &quot;wake&quot; and &quot;litter&quot;.</source>
        <translation>&quot;wake&quot;와 &quot;litter&quot; 중 하나만 쓸 수 있습니다.</translation>
    </message>
    <message>
        <source>With &quot;among_data&quot;, the value must be a single pattern.</source>
        <translation>&quot;among_data&quot;를 쓸 때는 값이 패턴 하나여야 합니다.</translation>
    </message>
    <message>
        <source>The pattern would match every key as a lock. Add a prefix or a suffix.</source>
        <translation>이 패턴은 모든 키를 락으로 인식합니다. 접두사나 접미사를 추가하세요.</translation>
    </message>
    <message>
        <source>Only named parts can be substituted in this field.</source>
        <translation>이 필드에서는 이름이 있는 부분만 치환할 수 있습니다.</translation>
    </message>
    <message>
        <source>&lt;%1&gt; is not a known shape, and is never referenced. To match any text, write *.</source>
        <translation>&lt;%1&gt;은(는) 알려진 모양이 아니고 쓰이는 곳도 없습니다. 아무 글자나 받으려면 *를 쓰세요.</translation>
    </message>
    <message>
        <source>The file requires a newer Lockscope.</source>
        <translation>이 파일에는 더 새로운 Lockscope가 필요합니다.</translation>
    </message>
    <message>
        <source>The value must be at most 40 letters, digits and hyphens, such as &quot;billing-job&quot;.</source>
        <translation>&quot;billing-job&quot;처럼 영문자, 숫자, 하이픈으로 40자 이하여야 합니다.</translation>
    </message>
    <message>
        <source>The value counts the holders. A release decrements it.</source>
        <translation>값이 소유자 수입니다. 해제하면 1을 뺍니다.</translation>
    </message>
    <message>
        <source>A &lt; is not closed. For a literal &lt;, write \&lt;.</source>
        <translation>&lt;가 닫히지 않았습니다. 기호 자체는 \&lt;로 쓰세요.</translation>
    </message>
    <message>
        <source>&lt;%1&gt; is not valid. The shapes are: %2.</source>
        <translation>&lt;%1&gt;은(는) 올바르지 않습니다. 쓸 수 있는 모양: %2.</translation>
    </message>
    <message>
        <source>The format id &quot;%1&quot; is already in use.</source>
        <translation>형식 ID &quot;%1&quot;은(는) 이미 사용 중입니다.</translation>
    </message>
    <message>
        <source>%1 is not a readable directory.</source>
        <translation>%1은(는) 읽을 수 있는 디렉터리가 아닙니다.</translation>
    </message>
    <message>
        <source>Its job was not found in this library&apos;s default job keys in this database.</source>
        <translation>이 데이터베이스에 있는 이 라이브러리의 기본 작업 키에서 해당 작업을 찾지 못했습니다.</translation>
    </message>
    <message>
        <source>Its name contains a lock keyword.</source>
        <translation>이름에 락을 뜻하는 단어가 있습니다.</translation>
    </message>
    <message>
        <source>Its name contains a word that is sometimes used for locks.</source>
        <translation>이름에 락에 쓰이기도 하는 단어가 있습니다.</translation>
    </message>
    <message>
        <source>These libraries store identical data, and cannot be distinguished: %1.</source>
        <translation>다음 라이브러리는 같은 데이터를 저장하므로 구별할 수 없습니다: %1.</translation>
    </message>
    <message>
        <source>The companion key %1 cannot be read, so the format is unverified.</source>
        <translation>짝이 되는 %1 키를 읽을 수 없어 형식이 확인되지 않았습니다.</translation>
    </message>
    <message>
        <source>One permit is added. Redis does not store who holds the others: if all of them are released, the semaphore permanently has one extra permit.</source>
        <translation>퍼밋 하나를 더합니다. 나머지를 누가 가졌는지는 Redis에 저장되지 않으므로, 모두가 돌려주면 세마포어의 퍼밋이 영구히 하나 많아집니다.</translation>
    </message>
    <message>
        <source>The latch opens: all its waiters resume, although the work that they waited for has not finished.</source>
        <translation>래치가 열립니다. 기다리던 일이 끝나지 않았어도 모든 대기자가 진행합니다.</translation>
    </message>
    <message>
        <source>All this owner&apos;s items are released, and those of others are kept. Its unlock() throws IllegalMonitorStateException.</source>
        <translation>이 소유자의 항목은 모두 풀리고 다른 소유자의 항목은 유지됩니다. unlock()이 IllegalMonitorStateException을 던집니다.</translation>
    </message>
    <message>
        <source>possibly %1: its name matches the token, as of %2</source>
        <translation>%1일 수 있음: 이름이 토큰과 맞음(%2 기준)</translation>
    </message>
    <message>
        <source>That client was connected at %1. If it is the holder, it may still be working.</source>
        <translation>그 클라이언트는 %1에 연결되어 있었습니다. 소유자가 맞다면 아직 일하는 중일 수 있습니다.</translation>
    </message>
    <message>
        <source>It was still connected at %1, so it may still be working.</source>
        <translation>%1에도 연결되어 있었으므로 아직 일하는 중일 수 있습니다.</translation>
    </message>
    <message>
        <source>At %1 that connection was closed, but another from its host had the same name: it may still be working.</source>
        <translation>%1에 그 연결은 닫혀 있었지만, 같은 호스트에서 같은 이름의 연결이 있었습니다. 아직 일하는 중일 수 있습니다.</translation>
    </message>
    <message>
        <source>At %1 it was no longer connected. That does not mean that it is dead: it may have reconnected, or be partitioned and still working.</source>
        <translation>%1에는 연결이 끊겨 있었습니다. 죽었다는 뜻은 아닙니다. 다시 연결했거나, 끊긴 채 일하는 중일 수 있습니다.</translation>
    </message>
    <message>
        <source>key: and owner: restrict a term to that field, and quotes make it exact: owner:&quot;worker-1&quot;</source>
        <translation>key:와 owner:로 범위를 좁히고, 따옴표로 정확히 일치시킵니다: owner:&quot;worker-1&quot;</translation>
    </message>
    <message>
        <source>Configure every client with the same nodes, and release any owner that has no majority.</source>
        <translation>모든 클라이언트에 같은 노드를 설정하고, 과반이 없는 락을 해제하세요.</translation>
    </message>
    <message>
        <source>If its holder has died, as between SETNX and EXPIRE, all other clients wait indefinitely.</source>
        <translation>SETNX와 EXPIRE 사이 등에서 소유자가 죽었다면 나머지는 모두 영원히 기다립니다.</translation>
    </message>
    <message>
        <source>If its holder has died, it keeps blocking other clients.</source>
        <translation>소유자가 죽었다면 다른 쪽을 계속 가로막습니다.</translation>
    </message>
    <message>
        <source>This lock has no TTL, so it never expires.</source>
        <translation>이 락은 TTL이 없어 만료되지 않습니다.</translation>
    </message>
    <message>
        <source>Set a TTL, or release it once you know that the holder is dead.</source>
        <translation>TTL을 설정하거나, 소유자가 죽은 것을 확인한 뒤 해제하세요.</translation>
    </message>
    <message>
        <source>Release it once you know that the holder is dead.</source>
        <translation>소유자가 죽은 것을 확인한 뒤 해제하세요.</translation>
    </message>
    <message>
        <source>Past its deadline</source>
        <translation>기한 지남</translation>
    </message>
    <message>
        <source>This lock has no TTL, and is past its deadline: the time in its value.</source>
        <translation>이 락은 TTL이 없고, 값에 적힌 시각인 기한이 지났습니다.</translation>
    </message>
    <message>
        <source>That was %1 ago.</source>
        <translation>그 시각은 %1 전입니다.</translation>
    </message>
    <message>
        <source>With SETNX and GETSET, the next client takes it over. If the value is the acquisition time instead, it blocks every other client.</source>
        <translation>SETNX와 GETSET 방식이라면 다음 클라이언트가 락을 넘겨받습니다. 값이 기한이 아니라 획득 시각이라면 다른 모든 클라이언트를 가로막습니다.</translation>
    </message>
    <message>
        <source>Set a TTL again, and find the code that writes the key.</source>
        <translation>TTL을 다시 설정하고, 이 키를 쓰는 코드를 찾으세요.</translation>
    </message>
    <message>
        <source>Check the value first, because releasing it may destroy data.</source>
        <translation>해제하면 데이터가 사라질 수 있으니 값을 먼저 확인하세요.</translation>
    </message>
    <message>
        <source>The count of %1 is not a number above 0, but the key exists and blocks all other clients.</source>
        <translation>%1의 횟수가 0보다 큰 수가 아닌데도 키가 남아 있어 다른 모든 클라이언트를 막고 있습니다.</translation>
    </message>
    <message>
        <source>An unlock() probably decremented the count without deleting the key, or it was edited manually.</source>
        <translation>unlock()이 키를 지우지 않고 횟수만 낮췄거나, 누군가 값을 고친 것 같습니다.</translation>
    </message>
    <message>
        <source>Unless it was released just then, it had not been replicated, and its holder is unaware of the loss.</source>
        <translation>마침 그때 해제된 것이 아니라면 락이 복제되지 않은 것이며, 소유자는 락이 유실된 것을 모릅니다.</translation>
    </message>
    <message>
        <source>A client that lost the race did not clean up, or a node restarted and granted the lock to another client.</source>
        <translation>경쟁에서 진 클라이언트가 정리하지 않았거나, 재시작한 노드가 다른 클라이언트에 락을 내주었습니다.</translation>
    </message>
    <message>
        <source>These keys remain from a failed attempt or a partial release, and they block other clients.</source>
        <translation>실패한 시도나 일부만 끝난 해제의 잔여물이며, 다른 클라이언트를 가로막습니다.</translation>
    </message>
    <message>
        <source>The first waiter, %1, is not subscribed: it has probably died, and blocks the queue until its deadline.</source>
        <translation>첫 대기자(%1)가 알림을 구독하고 있지 않습니다. 죽은 것으로 보이며, 자기 기한까지 나머지를 가로막습니다.</translation>
    </message>
    <message>
        <source>The first waiter, %1, was probably never notified that the lock is free.</source>
        <translation>첫 대기자(%1)가 락이 풀렸다는 알림을 받지 못한 것으로 보입니다.</translation>
    </message>
    <message>
        <source>%1 is still listed as a reader, though its own lease has expired.</source>
        <translation>%1의 리스가 끝났는데도 읽기 소유자로 남아 있습니다.</translation>
    </message>
    <message>
        <source>This lock was renewed about every %1, and the next renewal is overdue.</source>
        <translation>약 %1마다 갱신되던 락인데 다음 갱신 시점이 지났습니다.</translation>
    </message>
    <message>
        <source>Wait: it expires in %1.</source>
        <translation>기다리세요. %1 뒤에 만료됩니다.</translation>
    </message>
    <message>
        <source>A lease of about %1 expired while %2 held this lock, and then %3 acquired it.</source>
        <translation>소유자(%2)가 락을 쥔 동안 약 %1의 리스가 끝났고, 이어서 다른 소유자(%3)가 락을 잡았습니다.</translation>
    </message>
    <message>
        <source>Replication is broken or lagging: a failover now would lose the lock.</source>
        <translation>복제가 끊겼거나 크게 뒤처졌습니다. 지금 장애 조치가 일어나면 락이 사라집니다.</translation>
    </message>
    <message>
        <source>Repair replication before any failover.</source>
        <translation>장애 조치 전에 복제를 복구하세요.</translation>
    </message>
    <message>
        <source>If one of its nodes restarts empty, a second client can acquire the lock.</source>
        <translation>락을 가진 노드 중 하나가 빈 채로 재시작하면 다른 클라이언트가 락을 얻을 수 있습니다.</translation>
    </message>
    <message>
        <source>Unknown finding id &quot;%1&quot;. If the = is a part of the key, write it as [=].</source>
        <translation>&quot;%1&quot;은(는) 알 수 없는 진단 ID입니다. =가 키의 일부라면 [=]로 쓰세요.</translation>
    </message>
    <message>
        <source>%1 holds the read lock of %2, and waits for its write lock: it waits for itself.</source>
        <translation>%1이(가) %2의 읽기 락을 쥔 채 쓰기 락을 기다립니다. 자기 자신을 기다리는 것입니다.</translation>
    </message>
    <message>
        <source>It lasted at least %1, until a lease expired, a lock was removed or a client disconnected.</source>
        <translation>리스가 끝나거나 락이 제거되거나 클라이언트 연결이 끊길 때까지 최소 %1 동안 이어졌습니다.</translation>
    </message>
    <message>
        <source>It had lasted at least %1, and continues until one of them stops waiting or loses its lock.</source>
        <translation>최소 %1 동안 이어졌고, 어느 한쪽이 대기를 멈추거나 락을 잃어야 끝납니다.</translation>
    </message>
    <message>
        <source>Release the read lock before acquiring the write lock.</source>
        <translation>쓰기 락을 획득하기 전에 읽기 락을 해제하세요.</translation>
    </message>
    <message>
        <source>Acquire the locks in the same order everywhere, such as sorted by name.</source>
        <translation>이름순처럼 어디서나 같은 순서로 락을 잡으세요.</translation>
    </message>
    <message>
        <source>%1 tried to acquire %2 while it held %3.</source>
        <translation>%1이(가) %3을(를) 쥔 채 %2 획득을 시도했습니다.</translation>
    </message>
    <message>
        <source>When both happen at once, that is a deadlock, unless the second acquisition has a timeout.</source>
        <translation>둘이 동시에 일어나면, 두 번째 획득에 타임아웃이 없는 한 데드락입니다.</translation>
    </message>
    <message>
        <source>This is inferred: it assumes that each connection is one thread.</source>
        <translation>연결 하나를 스레드 하나로 보고 추정한 것입니다.</translation>
    </message>
    <message>
        <source>It did not compare the owner, so the holder continues to work while any client can acquire the lock.</source>
        <translation>소유자를 비교하지 않았으므로, 소유자는 계속 일하는데 누구나 락을 잡을 수 있습니다.</translation>
    </message>
    <message>
        <source>Unless this was done manually, release with one script that compares the owner and deletes.</source>
        <translation>수동으로 한 일이 아니라면, 소유자를 비교하고 삭제하는 스크립트 하나로 해제하세요.</translation>
    </message>
    <message>
        <source>%1 accessed %2 again %3 after its lease had expired.</source>
        <translation>%1이(가) 리스가 만료되고 %3 뒤에 %2에 다시 접근했습니다.</translation>
    </message>
    <message>
        <source>It worked without the lock for that long. No other client was seen to acquire it meanwhile.</source>
        <translation>그동안 락 없이 일했습니다. 그 사이 누가 락을 잡는 것은 보이지 않았습니다.</translation>
    </message>
    <message>
        <source>%1 acquired the lock meanwhile, so both ran concurrently.</source>
        <translation>그 사이 %1이(가) 락을 잡았으므로 둘이 동시에 일했습니다.</translation>
    </message>
    <message>
        <source>%1 acquired %2 with one command, and set its TTL with another.</source>
        <translation>%1이(가) 명령 하나로 %2을(를) 획득하고, 다른 명령으로 TTL을 설정했습니다.</translation>
    </message>
    <message>
        <source>If the lease expires between the two, it deletes the next holder&apos;s lock.</source>
        <translation>그 사이에 리스가 끝나면 다음 소유자의 락을 삭제하게 됩니다.</translation>
    </message>
    <message>
        <source>%1 waited %2 for %3, while later clients acquired it %4 times.</source>
        <translation>%1이(가) %3을(를) %2 동안 기다리는 사이, 나중에 온 쪽이 %4번 잡았습니다.</translation>
    </message>
    <message>
        <source>The lock has no queue, so the first attempt after a release succeeds.</source>
        <translation>이 락에는 대기열이 없어서 해제 직후의 첫 시도가 성공합니다.</translation>
    </message>
    <message>
        <source>Use a fair lock, or add a delay before a holder acquires it again.</source>
        <translation>공정 락을 쓰거나, 소유자가 다시 획득하기 전에 지연을 두세요.</translation>
    </message>
    <message>
        <source>%1 tried to acquire %2 about %3 times a second while it was held.</source>
        <translation>%2이(가) 잡혀 있는 동안 %1이(가) 초당 약 %3번 시도했습니다.</translation>
    </message>
    <message>
        <source>It retries with almost no delay, which loads the server for all clients.</source>
        <translation>거의 지연 없이 재시도하여 서버에 부담을 줍니다.</translation>
    </message>
    <message>
        <source>Add a random backoff between attempts, or use a lock that wakes its waiters.</source>
        <translation>시도 사이에 임의의 백오프를 두거나, 대기자를 깨워 주는 락을 쓰세요.</translation>
    </message>
    <message>
        <source>%1 holds %2, and an unidentified client waits for it.</source>
        <translation>%1이(가) %2을(를) 쥐고 있고, 확인되지 않은 클라이언트가 그 락을 기다립니다.</translation>
    </message>
    <message>
        <source>To confirm, take a thread dump of each holder, or run a trace that captures the waiters.</source>
        <translation>확인하려면 각 소유자의 스레드 덤프를 뜨거나, 대기자를 포착하는 추적을 실행하세요.</translation>
    </message>
    <message>
        <source>Similar cases were seen %1 times.</source>
        <translation>비슷한 경우가 %1번 보였습니다.</translation>
    </message>
    <message>
        <source>Acquired in both orders</source>
        <translation>양쪽 순서로 잡음</translation>
    </message>
    <message>
        <source>Acquire is not atomic</source>
        <translation>획득이 원자적이지 않음</translation>
    </message>
    <message>
        <source>Keys with a matching name: %1. Held locks among them: %2.</source>
        <translation>이름이 일치하는 키: %1개. 그중 잡혀 있는 락: %2개.</translation>
    </message>
    <message>
        <source>The search stopped at its key limit.</source>
        <translation>키 개수 한도에 도달해 검색을 멈췄습니다.</translation>
    </message>
    <message>
        <source>Unknown: not identified by the token or by a trace</source>
        <translation>알 수 없음: 토큰에 없고, 추적으로도 밝혀지지 않음</translation>
    </message>
    <message>
        <source>Released or expired (not known which), after being seen held for %1.</source>
        <translation>해제인지 만료인지 알 수 없습니다(관찰된 보유 시간 %1).</translation>
    </message>
    <message>
        <source>The count changed to %1.</source>
        <translation>횟수가 %1회가 되었습니다.</translation>
    </message>
    <message>
        <source>Its TTL was removed.</source>
        <translation>TTL이 제거되었습니다.</translation>
    </message>
    <message>
        <source>Lost contact with %1</source>
        <translation>관찰 끊김: %1</translation>
    </message>
    <message>
        <source>%1 is responding again.</source>
        <translation>%1 노드가 다시 응답합니다.</translation>
    </message>
    <message>
        <source>Lockscope was suspended, and observed nothing for %1.</source>
        <translation>Lockscope가 일시 중단되어 %1 동안 관찰하지 못했습니다.</translation>
    </message>
    <message>
        <source>Only 100,000 locks are tracked at once, and there are more. Those that appear stuck have priority. Narrow the search.</source>
        <translation>한 번에 락 100,000개까지만 추적하는데, 그보다 많습니다. 걸린 것으로 보이는 락이 우선합니다. 검색 범위를 좁히세요.</translation>
    </message>
    <message>
        <source>The recording is from %1 to %2, and does not include %3.</source>
        <translation>녹화는 %1부터 %2까지이며, %3의 내용은 없습니다.</translation>
    </message>
    <message>
        <source>The recording has locks of a format that is not loaded, so locks may be missing. Pass its format files to --formats.</source>
        <translation>녹화에 불러오지 않은 형식의 락이 있어 락이 빠졌을 수 있습니다. 녹화할 때 사용한 형식 파일을 --formats로 지정하세요.</translation>
    </message>
    <message>
        <source>%1 contains no complete block.</source>
        <translation>%1에는 온전한 블록이 없습니다.</translation>
    </message>
    <message>
        <source>The recording is damaged or truncated. Nothing after %1 can be read.</source>
        <translation>녹화가 손상되었거나 중간에 잘렸습니다. %1 이후는 읽을 수 없습니다.</translation>
    </message>
    <message>
        <source>Disk writes are too slow for the recording.</source>
        <translation>디스크 쓰기가 녹화하기에 너무 느립니다.</translation>
    </message>
    <message>
        <source>%1 begins at %2, which is older than the retention period. That part is dropped in a minute: copy the file to keep it.</source>
        <translation>%1은(는) %2에 시작하여 보관 기간을 넘겼습니다. 그 부분은 1분 뒤에 버리므로, 남기려면 파일을 복사하세요.</translation>
    </message>
    <message>
        <source>%1 exceeds its size limit: one snapshot of the locks takes over half of the limit.</source>
        <translation>%1이(가) 크기 한도를 넘습니다. 락 스냅샷 하나가 한도의 절반을 넘습니다.</translation>
    </message>
    <message>
        <source>There is not enough disk space to copy the remainder.</source>
        <translation>나머지를 복사할 디스크 공간이 없습니다.</translation>
    </message>
    <message>
        <source>Owners cannot be distinguished: all store the same value. If the lock has changed owner since it was read, this affects the new holder.</source>
        <translation>모두 같은 값을 저장하므로 소유자를 구별할 수 없습니다. 확인한 뒤에 락이 넘어갔다면 새 소유자에게 적용됩니다.</translation>
    </message>
    <message>
        <source>This owner id may be reused, as a pooled thread&apos;s is. If the same owner has reacquired the lock since it was read, this affects that new hold.</source>
        <translation>이 소유자 ID는 스레드 풀의 스레드처럼 재사용될 수 있습니다. 확인한 뒤에 같은 소유자가 락을 다시 잡았다면 새로 잡은 락에 적용됩니다.</translation>
    </message>
    <message>
        <source>This waiter is still subscribed, so its process is alive.</source>
        <translation>이 대기자는 아직 알림을 구독 중이므로 프로세스가 살아 있습니다.</translation>
    </message>
    <message>
        <source>The holder&apos;s work continues: releasing does not stop it. %1</source>
        <translation>해제해도 소유자의 작업은 멈추지 않고 계속됩니다. %1</translation>
    </message>
    <message>
        <source>The holder keeps the lock, with its count lower by one. If no unlock was missing, the lock is released one unlock early, while its work continues.</source>
        <translation>소유자는 횟수가 1 줄어든 채 락을 유지합니다. 실제로는 빠진 해제가 없었다면, 작업이 계속되는 중에 락이 해제 한 번만큼 일찍 풀립니다.</translation>
    </message>
    <message>
        <source>The lock expires in %1 unless it is released first. If the holder is still working by then, its work continues. %2</source>
        <translation>먼저 해제되지 않으면 락이 %1 뒤에 만료됩니다. 그때까지 소유자가 작업 중이라면 작업은 계속됩니다. %2</translation>
    </message>
    <message>
        <source>The waiter is removed from the queue, and the next one becomes first. If it is alive, it queues again on its next attempt.</source>
        <translation>이 대기자는 대기열에서 제거되고 다음 대기자가 맨 앞이 됩니다. 살아 있다면 다음 시도 때 다시 대기열에 들어갑니다.</translation>
    </message>
    <message>
        <source>The waiters are notified that the lock is free. This is harmless: each still has to acquire it.</source>
        <translation>대기자에게 락이 풀렸다고 알립니다. 각자 락을 획득해야 하는 것은 같으므로 해가 없습니다.</translation>
    </message>
    <message>
        <source>%1 unverified lock was skipped.</source>
        <translation>형식이 확인되지 않은 락 %1개를 제외했습니다.</translation>
    </message>
    <message>
        <source>%1 unverified locks were skipped.</source>
        <translation>형식이 확인되지 않은 락 %1개를 제외했습니다.</translation>
    </message>
    <message>
        <source>The search was not complete, so this owner may hold locks that are not listed.</source>
        <translation>검색이 완전하지 않아 이 소유자가 목록에 없는 락을 보유하고 있을 수 있습니다.</translation>
    </message>
    <message>
        <source>%1 possible lock was skipped: it may be data, so review it separately.</source>
        <translation>락 후보 %1개는 제외했습니다. 데이터일 수 있으므로 따로 확인해야 합니다.</translation>
    </message>
    <message>
        <source>%1 possible locks were skipped: they may be data, so review each separately.</source>
        <translation>락 후보 %1개는 제외했습니다. 데이터일 수 있으므로 따로 확인해야 합니다.</translation>
    </message>
    <message>
        <source>That script cannot notify the waiters. A second script follows, with: %1</source>
        <translation>이 스크립트로는 대기자에게 알릴 수 없습니다. 두 번째 스크립트를 다음 인자로 이어서 보냅니다: %1</translation>
    </message>
    <message>
        <source>%1, then reappeared</source>
        <translation>%1, 이후 되살아남</translation>
    </message>
    <message>
        <source>It is in a deadlock, so it will wait indefinitely. Releasing this lock breaks the cycle, and the holder then continues without it.</source>
        <translation>교착 상태라 영원히 기다립니다. 이 락을 해제하면 순환이 끊기고, 소유자는 락 없이 작업을 이어 갑니다.</translation>
    </message>
    <message>
        <source>A live process can still have leaked the lock. If it is working, stop it first.</source>
        <translation>살아 있는 프로세스도 락을 누수할 수 있습니다. 작업 중이라면 먼저 그 작업을 멈추세요.</translation>
    </message>
    <message>
        <source>it shares the lock, and a renewal does not identify its holder</source>
        <translation>락을 여럿이 함께 잡고 있어 누가 갱신했는지 알 수 없음</translation>
    </message>
    <message>
        <source>A live holder with a fixed lease, or with none, does not renew either.</source>
        <translation>리스가 고정이거나 없는 락은 소유자가 살아 있어도 갱신하지 않습니다.</translation>
    </message>
    <message>
        <source>The masked owner is not known to match the holder. Give the owner as the locks command prints it.</source>
        <translation>마스킹된 소유자가 현재 소유자인지 확인할 수 없습니다. locks가 출력하는 대로 소유자를 지정하세요.</translation>
    </message>
    <message>
        <source>The server replied: %1</source>
        <translation>서버 응답: %1</translation>
    </message>
    <message>
        <source>The key is not a lock on this node.</source>
        <translation>이 노드에서는 이 키가 락이 아닙니다.</translation>
    </message>
    <message>
        <source>The count has changed since the lock was read.</source>
        <translation>락을 읽은 뒤에 횟수가 바뀌었습니다.</translation>
    </message>
    <message>
        <source>The lock already has a TTL.</source>
        <translation>락에 이미 TTL이 있습니다.</translation>
    </message>
    <message>
        <source>The lock is held, so its waiters could not acquire it.</source>
        <translation>락이 잡혀 있어 대기자가 획득할 수 없습니다.</translation>
    </message>
    <message>
        <source>The script returned an unexpected reply.</source>
        <translation>스크립트가 예상하지 못한 응답을 반환했습니다.</translation>
    </message>
    <message>
        <source>The format of %1 is unverified, since %2 cannot be read on %3. Nothing is written until it can be read. If the ACL denies it, this user needs the permission %4.</source>
        <translation>%3에서 %2 키를 읽을 수 없어 %1의 형식이 확인되지 않았습니다. 읽을 수 있을 때까지 아무것도 쓰지 않습니다. ACL이 막고 있다면 이 사용자에게 %4 권한이 필요합니다.</translation>
    </message>
    <message>
        <source>The lock was not found, but may still be held. %1</source>
        <translation>락을 찾지 못했지만 여전히 잡혀 있을 수 있습니다. %1</translation>
    </message>
    <message>
        <source>Any waiters were notified.</source>
        <translation>대기자가 있었다면 알림을 받았습니다.</translation>
    </message>
    <message>
        <source>The waiters could not be notified.</source>
        <translation>대기자에게 알리지 못했습니다.</translation>
    </message>
    <message>
        <source>Cannot release %1: its format has no release for this owner.</source>
        <translation>%1을(를) 해제할 수 없습니다: 이 형식에는 이 소유자를 해제하는 방법이 없습니다.</translation>
    </message>
    <message>
        <source>Cannot drop a hold of %1: its count is 1. Release it instead.</source>
        <translation>%1의 재진입 횟수를 줄일 수 없습니다: 횟수가 1입니다. 대신 해제하세요.</translation>
    </message>
    <message>
        <source>Cannot drop a hold of %1: this owner has no reentrancy count.</source>
        <translation>%1의 재진입 횟수를 줄일 수 없습니다: 이 소유자에게는 재진입 횟수가 없습니다.</translation>
    </message>
    <message>
        <source>Cannot set a TTL on %1: it has one already, or its format allows none.</source>
        <translation>%1에 TTL을 설정할 수 없습니다: 이미 TTL이 있거나 형식이 허용하지 않습니다.</translation>
    </message>
    <message>
        <source>Cannot remove a waiter from %1: this owner is not at the head of its queue.</source>
        <translation>%1에서 대기자를 제거할 수 없습니다: 이 소유자는 대기열의 맨 앞에 있지 않습니다.</translation>
    </message>
    <message>
        <source>Cannot wake the waiters of %1: it is held, or its format has no notification.</source>
        <translation>%1의 대기자를 깨울 수 없습니다: 락이 잡혀 있거나 형식에 알림이 없습니다.</translation>
    </message>
    <message>
        <source>%1 does not identify an owner: every owner may store that value.</source>
        <translation>%1(으)로는 소유자를 식별할 수 없습니다. 어느 소유자든 저장할 수 있는 값입니다.</translation>
    </message>
    <message>
        <source>The selection has more than %1 holders. Select fewer locks, or pass one holder to lockscope-cli release.</source>
        <translation>한 번에 처리할 소유자가 %1개를 넘습니다. 락을 더 적게 선택하거나 lockscope-cli release에 소유자 하나를 지정하세요.</translation>
    </message>
    <message>
        <source>This remedy no longer applies to any selected lock.</source>
        <translation>선택한 락 중 이 조치를 적용할 수 있는 것이 더 이상 없습니다.</translation>
    </message>
    <message>
        <source>Next observed holder: %1.</source>
        <translation>다음으로 보인 소유자: %1.</translation>
    </message>
    <message>
        <source>The lock reappeared with the same owner: a renewal recreated it, or that owner acquired it again. If it is still stuck, stop the owner&apos;s process first.</source>
        <translation>락이 같은 소유자로 되살아났습니다. 갱신이 락을 다시 만들었거나 그 소유자가 다시 잡았습니다. 여전히 풀리지 않는다면 소유자의 프로세스를 먼저 중지하세요.</translation>
    </message>
    <message>
        <source>too many keys could be locks by their type and size, and reading them would change which keys it evicts</source>
        <translation>타입과 크기로 보아 락일 수 있는 키가 너무 많아, 읽으면 축출 순서가 흐트러짐</translation>
    </message>
    <message>
        <source>its eviction policy is unknown, and reading every key could affect eviction</source>
        <translation>축출 정책을 알 수 없고, 모든 키를 읽으면 축출에 영향을 줄 수 있음</translation>
    </message>
    <message>
        <source>Some hashes could not be examined: they are denied to this user, or SCAN does not support TYPE.</source>
        <translation>일부 해시를 검사하지 못했습니다. 이 사용자에게 권한이 없거나 SCAN이 TYPE을 지원하지 않습니다.</translation>
    </message>
    <message>
        <source>Hashes with more than %1 fields were skipped. They need the permission +hrandfield.</source>
        <translation>필드가 %1개를 넘는 해시는 건너뛰었습니다. +hrandfield 권한이 필요합니다.</translation>
    </message>
    <message>
        <source>The TTL of a hash field cannot be read. That needs the permission +hpttl.</source>
        <translation>해시 필드의 TTL을 읽을 수 없습니다. +hpttl 권한이 필요합니다.</translation>
    </message>
    <message>
        <source>Locks that are fields among other data, as Huey&apos;s and Magento&apos;s are, were skipped. They need the permissions +hmget and +hscan.</source>
        <translation>Huey나 Magento처럼 다른 데이터 사이의 필드인 락은 건너뛰었습니다. +hmget과 +hscan 권한이 필요합니다.</translation>
    </message>
    <message>
        <source>Only database 0 was searched. If all locks are in it, end the URL with /0.</source>
        <translation>데이터베이스 0만 검색했습니다. 락이 모두 거기에 있다면 URL 끝에 /0을 붙이세요.</translation>
    </message>
    <message>
        <source>The hold with the finding, as last seen at %1</source>
        <translation>진단이 나온 보유, 마지막 확인 %1</translation>
    </message>
    <message>
        <source>keys not scanned before the search stopped</source>
        <translation>검색이 중단되기 전에 스캔하지 못한 키</translation>
    </message>
    <message>
        <source>keys that SCAN omitted</source>
        <translation>SCAN이 빠뜨린 키</translation>
    </message>
    <message>
        <source>The locks at this time are unknown</source>
        <translation>이 시점의 락은 알 수 없습니다</translation>
    </message>
    <message>
        <source>nothing was recorded, and any listed locks are from an earlier time</source>
        <translation>녹화된 것이 없으며, 표시된 락은 그 전의 것입니다</translation>
    </message>
    <message>
        <source>no finding, but the trace is not complete</source>
        <translation>진단은 없지만 추적이 완전하지 않음</translation>
    </message>
    <message>
        <source>Not started: the trace was stopped before MONITOR began.</source>
        <translation>시작하지 않음: MONITOR가 시작되기 전에 추적을 중지했습니다.</translation>
    </message>
    <message>
        <source>%1 line was skipped: it is truncated or malformed, or is not MONITOR output.</source>
        <translation>%1줄을 건너뛰었습니다. 잘렸거나 깨졌거나 MONITOR의 출력이 아닙니다.</translation>
    </message>
    <message>
        <source>%1 lines were skipped: they are truncated or malformed, or are not MONITOR output.</source>
        <translation>%1줄을 건너뛰었습니다. 잘렸거나 깨졌거나 MONITOR의 출력이 아닙니다.</translation>
    </message>
    <message>
        <source>Waiters that sent no command: %1. A waiter blocks until it is notified, or until the lease would expire.</source>
        <translation>명령을 보내지 않은 대기자: %1. 대기자는 알림을 받거나 리스가 만료될 때까지 블로킹됩니다.</translation>
    </message>
    <message>
        <source>There were more than 20,000 locks. %1 idle locks are counted only in their key prefixes.</source>
        <translation>락이 20,000개를 넘었습니다. 유휴 락 %1개는 키 접두사별 집계에만 들어갑니다.</translation>
    </message>
    <message>
        <source>In under 31 s, a trace can miss a holder or a waiter: both are idle between renewals and retries.</source>
        <translation>31초보다 짧은 추적은 소유자나 대기자를 놓칠 수 있습니다. 갱신과 재시도 사이에는 둘 다 유휴 상태입니다.</translation>
    </message>
    <message>
        <source>a client that sent no command</source>
        <translation>명령을 보내지 않은 클라이언트</translation>
    </message>
    <message>
        <source>Its lease expired.</source>
        <translation>리스가 만료되었습니다.</translation>
    </message>
    <message>
        <source>Another client removed it.</source>
        <translation>다른 클라이언트가 제거했습니다.</translation>
    </message>
    <message>
        <source>Stopped waiting, or sent no more commands.</source>
        <translation>대기를 멈췄거나 더 이상 명령을 보내지 않았습니다.</translation>
    </message>
    <message>
        <source>That may be too short to capture a renewal.</source>
        <translation>갱신을 포착하기에는 너무 짧았을 수 있습니다.</translation>
    </message>
    <message>
        <source>The key identifies only: %1.</source>
        <translation>키만으로 알 수 있는 것: %1.</translation>
    </message>
    <message>
        <source>Waiters not seen yet: %1. Each appears when it retries, usually within 30 s.</source>
        <translation>아직 보이지 않은 대기자: %1. 각자 다시 시도할 때 보이며, 보통 30초 이내입니다.</translation>
    </message>
    <message>
        <source>past deadline</source>
        <translation>기한 지남</translation>
    </message>
    <message>
        <source>format unverified</source>
        <translation>형식 미확인</translation>
    </message>
    <message>
        <source>age unknown: may be stuck</source>
        <translation>보유 시간 모름: 멈춘 락일 수 있음</translation>
    </message>
    <message>
        <source>reading was cancelled before the end of the file</source>
        <translation>끝까지 읽기 전에 중지했습니다</translation>
    </message>
    <message>
        <source>no line is in the output format of redis-cli monitor (it must be ASCII or UTF-8, not UTF-16)</source>
        <translation>redis-cli monitor의 출력 형식인 줄이 없습니다(UTF-16이 아닌 ASCII 또는 UTF-8이어야 합니다)</translation>
    </message>
    <message>
        <source>%1 has no MONITOR: it is renamed or disabled, or a proxy does not forward it. A trace needs that command, and the permission +monitor.</source>
        <translation>%1에 MONITOR가 없습니다. 이름이 바뀌었거나 꺼져 있거나 프록시가 전달하지 않습니다. 추적에는 이 명령과 +monitor 권한이 필요합니다.</translation>
    </message>
    <message>
        <source>Stopped early, to protect %1: the request for its load timed out.</source>
        <translation>%1을(를) 보호하려고 일찍 중지함: 부하 조회가 타임아웃되었습니다.</translation>
    </message>
    <message>
        <source>Stopped early: Lockscope was suspended for %1, and could not monitor server load meanwhile. Check the servers for evicted keys.</source>
        <translation>일찍 중지함: Lockscope가 %1 동안 일시 중단되어 그동안 서버 부하를 감시하지 못했습니다. 축출된 키가 없는지 확인하세요.</translation>
    </message>
    <message>
        <source>%1 is only part of the deployment: the locks on the other masters were not traced.</source>
        <translation>%1은(는) 서버 구성의 일부일 뿐입니다. 다른 마스터의 락은 추적하지 못했습니다.</translation>
    </message>
    <message>
        <source>MONITOR lines that are wrapped, truncated or malformed: %1. Their commands are missing from the result.</source>
        <translation>줄바꿈되거나 잘리거나 깨진 MONITOR 줄: %1개. 그 명령들은 결과에서 빠져 있습니다.</translation>
    </message>
    <message>
        <source>A trace runs MONITOR on every master. While it runs, the same traffic takes about 1.5 times the server&apos;s CPU, and up to 3.7 times where clients pipeline. Commands that are not about locks are discarded.</source>
        <translation>추적은 모든 마스터에서 MONITOR를 실행합니다. 그동안 같은 트래픽에 서버 CPU가 약 1.5배, 클라이언트가 파이프라인을 쓰면 최대 3.7배 듭니다. 락과 무관한 명령은 버립니다.</translation>
    </message>
    <message>
        <source>A suspended computer cannot stop its trace, and the server then buffers without limit: do not suspend this one.</source>
        <translation>절전 상태의 컴퓨터는 추적을 멈출 수 없고, 그러면 서버가 제한 없이 버퍼에 쌓습니다. 이 컴퓨터를 절전 상태로 두지 마세요.</translation>
    </message>
    <message>
        <source>No server returned its client list.</source>
        <translation>어느 서버도 클라이언트 목록을 알려 주지 않았습니다.</translation>
    </message>
    <message>
        <source>This is not the script: its source was not sent during the trace.</source>
        <translation>이것은 그 스크립트가 아닙니다. 추적하는 동안 소스가 전송되지 않았습니다.</translation>
    </message>
    <message>
        <source>These are the calls of one execution, without their conditions.</source>
        <translation>스크립트가 한 번 실행한 호출들이며, 둘러싼 조건은 빠져 있습니다.</translation>
    </message>
    <message>
        <source>a different server than expected responds at this address</source>
        <translation>의도한 서버가 아닌 다른 서버가 응답합니다</translation>
    </message>
    <message>
        <source>Such a proxy does not forward SCAN either, so locks cannot be found through it. Connect to the servers behind it.</source>
        <translation>이런 프록시는 SCAN도 전달하지 않아 락을 찾을 수 없습니다. 프록시 뒤의 서버에 직접 연결하세요.</translation>
    </message>
    <message>
        <source>it does not accept a user name</source>
        <translation>사용자 이름을 받지 않는 서버입니다</translation>
    </message>
    <message>
        <source>It accepts only local clients until it has a password. Set one, or use an SSH tunnel.</source>
        <translation>비밀번호가 없는 동안은 로컬 클라이언트만 받습니다. 비밀번호를 설정하거나 SSH로 접속하세요.</translation>
    </message>
    <message>
        <source>timeout: no reply within %1</source>
        <translation>타임아웃: %1 안에 응답이 없습니다</translation>
    </message>
    <message>
        <source>it sent an unsolicited reply</source>
        <translation>요청하지 않은 응답이 왔습니다</translation>
    </message>
    <message>
        <source>the reply is not in the Redis protocol (%1)</source>
        <translation>응답이 Redis 프로토콜이 아닙니다(%1)</translation>
    </message>
    <message>
        <source>The server may have stopped or restarted, or a proxy or firewall closed the connection.</source>
        <translation>서버가 멈췄거나 재시작했을 수 있고, 프록시나 방화벽이 연결을 닫았을 수도 있습니다.</translation>
    </message>
    <message>
        <source>The login is not retried automatically. Make &quot;ssh %1&quot; work in a terminal without a prompt, then connect again.</source>
        <translation>로그인은 자동으로 재시도하지 않습니다. 터미널에서 &quot;ssh %1&quot; 명령이 프롬프트 없이 되게 한 다음 다시 연결하세요.</translation>
    </message>
    <message>
        <source>Check that &quot;ssh %1&quot; works in a terminal without a prompt, and that Redis can be reached from that host.</source>
        <translation>터미널에서 &quot;ssh %1&quot; 명령이 아무것도 묻지 않고 동작하는지, 그곳에서 Redis에 접속할 수 있는지 확인하세요.</translation>
    </message>
    <message>
        <source>A firewall may be blocking the connection. A private address needs a VPN or an SSH tunnel.</source>
        <translation>방화벽이 막고 있을 수 있습니다. 사설 주소에는 VPN이나 SSH 터널이 필요합니다.</translation>
    </message>
    <message>
        <source>A proxy such as twemproxy also disconnects when sent a user name: connect to the servers behind it.</source>
        <translation>twemproxy 같은 프록시는 사용자 이름을 받아도 연결을 끊습니다. 프록시 뒤의 서버에 직접 연결하세요.</translation>
    </message>
    <message>
        <source>Give the CA certificate, or the server&apos;s own if it is self-signed: under TLS in the connection&apos;s settings, or with --cacert. Or disable verification there, or with --insecure, though a man-in-the-middle could then impersonate this server.</source>
        <translation>연결 설정의 TLS 탭이나 --cacert로, 서명한 인증 기관의 인증서(자체 서명이라면 그 인증서)를 지정하세요. 같은 탭이나 --insecure로 검증을 끌 수도 있지만, 그러면 중간의 누구든 이 서버를 사칭할 수 있습니다.</translation>
    </message>
    <message>
        <source>Check that the port uses TLS, the server name, and whether it needs a client certificate.</source>
        <translation>TLS 포트가 맞는지, 서버 이름이 맞는지, 클라이언트 인증서가 필요한지 확인하세요.</translation>
    </message>
    <message>
        <source>After the ?, a URL has options such as db=2, separated by &amp;. In a value, write &amp; as %26.</source>
        <translation>URL의 ? 뒤에는 db=2 같은 옵션을 &amp;로 구분해 씁니다. 값 안의 &amp;는 %26으로 쓰세요.</translation>
    </message>
    <message>
        <source>In this form the hosts come first, and then each option as name=value. A password that contains a comma must be given separately.</source>
        <translation>이 형식에서는 호스트를 먼저 쓰고 옵션을 name=value로 이어 씁니다. 쉼표가 들어간 비밀번호는 따로 입력해야 합니다.</translation>
    </message>
    <message>
        <source>The private server&apos;s reply to %1 did not contain &quot;%2&quot; within %3.</source>
        <translation>전용 서버의 %1 응답에 %3 안에 &quot;%2&quot; 문자열이 나타나지 않았습니다.</translation>
    </message>
    <message>
        <source>redis-server exited: %1</source>
        <translation>redis-server가 종료되었습니다: %1</translation>
    </message>
    <message>
        <source>The cause is curly quotes (“ ” ‘ ’): redis-cli accepts only straight quotes.</source>
        <translation>원인은 둥근 따옴표(“ ” ‘ ’)입니다. redis-cli는 곧은 따옴표만 따옴표로 봅니다.</translation>
    </message>
    <message>
        <source>The text does not contain these values. Fill them in: %1</source>
        <translation>붙여 넣은 글에 이 값들이 없습니다. 채워 넣으세요: %1</translation>
    </message>
    <message>
        <source>Cannot parse a script call in the text. Enter one such as: EVAL &quot;return 1&quot; 0</source>
        <translation>여기서 스크립트 호출을 읽지 못했습니다. 이런 명령을 주세요: EVAL &quot;return 1&quot; 0</translation>
    </message>
    <message>
        <source>The text contains a NUL byte. Save it as UTF-8, and write a NUL byte as \x00 between double quotes.</source>
        <translation>텍스트에 널 바이트가 있습니다. UTF-8로 저장하고, 널 바이트는 큰따옴표 안에 \x00으로 쓰세요.</translation>
    </message>
    <message>
        <source>The text contains no command. Enter one such as: EVAL &quot;return 1&quot; 0</source>
        <translation>명령이 없습니다. 다음과 같이 입력하세요: EVAL &quot;return 1&quot; 0</translation>
    </message>
    <message>
        <source>%1 Enter one at a time.</source>
        <translation>%1 한 번에 하나씩 입력하세요.</translation>
    </message>
    <message>
        <source>The text contains %1 commands. Enter one at a time.</source>
        <translation>명령이 %1개 있습니다. 한 번에 하나씩 입력하세요.</translation>
    </message>
    <message>
        <source>Redisson&apos;s message is truncated before numkeys.</source>
        <translation>Redisson의 메시지가 numkeys 앞에서 잘렸습니다.</translation>
    </message>
    <message>
        <source>The script in the message does not have the SHA1 that was called, so it is ignored.</source>
        <translation>메시지 속 스크립트의 SHA1이 호출된 것과 달라, 스크립트는 가져오지 않았습니다.</translation>
    </message>
    <message>
        <source>Redisson logs arguments without quotes, so they were split at each comma and space. An argument that contains &quot;, &quot; is split too.</source>
        <translation>Redisson은 인자를 따옴표 없이 기록하므로 쉼표와 공백마다 나누었습니다. 그것을 포함한 인자는 둘로 나뉘었습니다.</translation>
    </message>
    <message>
        <source>Without a terminal redis-cli prints no quotes, so each line was parsed as one argument.</source>
        <translation>터미널이 없으면 redis-cli는 따옴표를 찍지 않으므로, 한 행을 인자 하나로 읽었습니다.</translation>
    </message>
    <message>
        <source>numkeys is &quot;%1&quot;, but Redis accepts only a non-negative integer such as 0, 1 or 2.</source>
        <translation>numkeys가 &quot;%1&quot;인데, Redis는 0, 1, 2 같은 단순한 개수만 받습니다.</translation>
    </message>
    <message>
        <source>Expected numkeys, but found &quot;%1&quot;. After the script comes the number of keys, then the keys, then the other arguments.</source>
        <translation>numkeys 자리에 &quot;%1&quot; 값이 있습니다. 스크립트 뒤에는 키의 개수, 키, 나머지 인자가 차례로 옵니다.</translation>
    </message>
    <message>
        <source>The text does not contain the script or function that is called: %1</source>
        <translation>붙여 넣은 글에 호출 대상이 없습니다: %1</translation>
    </message>
    <message>
        <source>numkeys is %1 in the source, so the split into KEYS and ARGV is inferred.</source>
        <translation>소스에서 numkeys가 %1이므로, 나눈 위치는 추측입니다.</translation>
    </message>
    <message>
        <source>With -x, one argument is read from standard input. Write it in the command.</source>
        <translation>-x를 쓰면 인자 하나를 파이프에서 받습니다. 그 인자를 명령에 직접 쓰세요.</translation>
    </message>
    <message>
        <source>Omit redis-cli and its options: the console is already connected.</source>
        <translation>redis-cli와 그 옵션은 빼세요. 콘솔은 이미 연결되어 있습니다.</translation>
    </message>
    <message>
        <source>The command was wrapped over lines, and is joined. Check the arguments at the line breaks.</source>
        <translation>여러 행에 걸친 명령을 이어 붙였습니다. 끊긴 자리의 인자를 확인하세요.</translation>
    </message>
    <message>
        <source>The next line, %1, is ignored. If a terminal wrapped the command there, join the two lines.</source>
        <translation>다음 행 %1은(는) 제외했습니다. 터미널이 거기서 줄을 바꾼 것이라면 두 행을 이어 붙이세요.</translation>
    </message>
    <message>
        <source>MONITOR never ends, and a slow reader can exhaust the server&apos;s memory. The Trace screen uses it safely.</source>
        <translation>MONITOR는 끝나지 않으며, 읽는 쪽이 느리면 서버 메모리가 고갈될 수 있습니다. 추적 화면은 이를 안전하게 사용합니다.</translation>
    </message>
    <message>
        <source>The console shows one reply for each command, and this command would change how the server replies.</source>
        <translation>콘솔은 명령마다 응답 하나를 보여 주는데, 이 명령은 서버의 응답 방식을 바꿉니다.</translation>
    </message>
    <message>
        <source>The console uses the connection&apos;s database and credentials. To change them, edit the connection.</source>
        <translation>콘솔은 연결의 데이터베이스와 계정을 그대로 씁니다. 바꾸려면 연결을 편집하세요.</translation>
    </message>
    <message>
        <source>KEYS blocks the server until it has scanned every key. Use SCAN.</source>
        <translation>KEYS는 모든 키를 훑을 때까지 서버를 블로킹합니다. SCAN을 사용하세요.</translation>
    </message>
    <message>
        <source>This command removes or replaces what other clients rely on, and cannot be undone.</source>
        <translation>다른 클라이언트가 쓰는 것을 지우거나 바꾸며, 되돌릴 수 없습니다.</translation>
    </message>
    <message>
        <source>This command blocks or disconnects other clients.</source>
        <translation>다른 클라이언트를 멈추게 하거나 연결을 끊습니다.</translation>
    </message>
    <message>
        <source>This connection is read-only, and this command is not on its list of safe reads. Allow writes, or use the sandbox.</source>
        <translation>읽기 전용 연결은 무해한 읽기만 보내며, 이 명령은 그에 속하지 않습니다. 쓰기를 허용하거나 샌드박스를 사용하세요.</translation>
    </message>
    <message>
        <source>Transactions are not supported on a Cluster: the console routes each command to the node of its key.</source>
        <translation>클러스터에서는 명령마다 그 키의 노드로 가므로, 여기서는 트랜잭션을 쓸 수 없습니다.</translation>
    </message>
    <message>
        <source>Waiting was cancelled. The command was sent, and may have run.</source>
        <translation>기다리기를 그만두었습니다. 명령은 전송되었고, 실행되었을 수 있습니다.</translation>
    </message>
    <message>
        <source>%1 is not available here</source>
        <translation>여기서는 %1을(를) 알 수 없습니다</translation>
    </message>
    <message>
        <source>The preliminary dry run failed, so a key that is not in KEYS may look absent: %1</source>
        <translation>사전 실행이 정상적으로 끝나지 않아 KEYS에 없는 키는 없는 것처럼 보일 수 있습니다: %1</translation>
    </message>
    <message>
        <source>On Valkey, a new watch or condition takes effect at the next start of the debugger.</source>
        <translation>Valkey에서는 새 조사식과 조건이 디버거를 다시 시작할 때부터 적용됩니다.</translation>
    </message>
    <message>
        <source>The script is too close to one of Lua&apos;s limits for the debugger to instrument it.</source>
        <translation>스크립트가 Lua의 한도에 너무 가까워 디버거가 들어갈 자리가 없습니다.</translation>
    </message>
    <message>
        <source>The private server stopped responding: the script crashed it, or is in an infinite loop.</source>
        <translation>전용 서버가 응답하지 않습니다. 스크립트가 서버를 죽였거나 무한 루프에 빠졌습니다.</translation>
    </message>
    <message>
        <source>The script ran 500,000 statements without reaching a breakpoint, and was paused. Check for an infinite loop.</source>
        <translation>중단점에 닿지 않고 문장 500,000개를 실행해 일시 정지했습니다. 무한 루프가 있나요?</translation>
    </message>
    <message>
        <source>The script was still running after %1, so the private server was stopped. Check for an infinite loop.</source>
        <translation>스크립트가 %1 뒤에도 실행 중이어서 전용 서버를 중지했습니다. 무한 루프가 있는지 확인하세요.</translation>
    </message>
    <message>
        <source>The script crashed the private server, or used more than its 512 MiB of memory. Your own server was not modified: do not run this script there.</source>
        <translation>스크립트가 전용 서버를 죽게 했거나 메모리 512 MiB를 넘겼습니다. 실제 서버는 건드리지 않았습니다. 거기서는 이 스크립트를 실행하지 마세요.</translation>
    </message>
    <message>
        <source>A dry run needs the script&apos;s source, and this command only references it.</source>
        <translation>모의 실행에는 스크립트 본문이 필요한데 이 명령은 스크립트를 가리키기만 합니다.</translation>
    </message>
    <message>
        <source>A dry run copies at most 10,000 keys, and this script uses %1.</source>
        <translation>모의 실행은 키를 10,000개까지만 복사하는데, 이 스크립트는 %1개를 사용합니다.</translation>
    </message>
    <message>
        <source>The script keeps accessing more keys that are not in KEYS, so the copy is incomplete. Declare them in KEYS.</source>
        <translation>스크립트가 KEYS에 없는 키에 계속 접근해서 정확한 사본을 만들지 못했습니다. 키를 KEYS에 선언하세요.</translation>
    </message>
    <message>
        <source>The script&apos;s calls could not be traced: %1</source>
        <translation>스크립트의 호출을 추적하지 못했습니다: %1</translation>
    </message>
    <message>
        <source>%1 accessed only the copied keys. On your server it accesses every key, so the result can differ.</source>
        <translation>%1 명령은 복사된 키에만 접근했습니다. 실제 서버에서는 모든 키에 접근하므로 결과가 다를 수 있습니다.</translation>
    </message>
    <message>
        <source>%1 describes the private server on this computer, not your server.</source>
        <translation>%1의 응답은 실제 서버가 아니라 이 컴퓨터의 전용 서버에 대한 것입니다.</translation>
    </message>
    <message>
        <source>%1 returns random results, so a real run can differ.</source>
        <translation>%1 명령은 무작위로 고르므로 실제 실행에서는 결과가 다를 수 있습니다.</translation>
    </message>
    <message>
        <source>This ran on %1. Your server does not report its version.</source>
        <translation>%1에서 실행했습니다. 실제 서버는 버전을 알려 주지 않습니다.</translation>
    </message>
    <message>
        <source>On your Cluster the script fails if a key that is not in KEYS is on another node.</source>
        <translation>실제 클러스터에서는 KEYS에 없는 키가 다른 노드에 있으면 스크립트가 실패합니다.</translation>
    </message>
    <message>
        <source>The size of %1 is unknown, because MEMORY USAGE is denied. Copying a large key blocks the server.</source>
        <translation>MEMORY USAGE가 거부되어 %1의 크기를 알 수 없습니다. 큰 키를 복사하면 서버가 지연됩니다.</translation>
    </message>
    <message>
        <source>%1 uses %2. Copying a key of more than 1 MiB blocks the server.</source>
        <translation>%1의 크기는 %2입니다. 1 MiB가 넘는 키를 복사하면 서버가 지연됩니다.</translation>
    </message>
    <message>
        <source>The keys use %1 in total. Copying more than 4 MiB at once blocks the server.</source>
        <translation>키가 모두 %1입니다. 한 번에 4 MiB 넘게 복사하면 서버가 멈칫합니다.</translation>
    </message>
    <message>
        <source>The calls could not be traced, so a key that is not declared may have looked absent. The private server&apos;s MONITOR does not escape quotes, as in Valkey 8.1.1. Install a later version.</source>
        <translation>호출을 추적할 수 없어, 선언되지 않은 키는 없는 것처럼 보였을 수 있습니다. 전용 서버의 MONITOR가 Valkey 8.1.1처럼 따옴표를 이스케이프하지 않습니다. 더 새로운 버전을 설치하세요.</translation>
    </message>
    <message>
        <source>Only the first %1 calls were traced. A key that is not declared, and that only later calls use, looked absent to the script.</source>
        <translation>처음 %1개 호출만 추적했습니다. 선언되지 않았고 그 뒤의 호출만 쓰는 키는 스크립트에 없는 것으로 보였습니다.</translation>
    </message>
    <message>
        <source>Some replies are not shown: they are too large, or redis.call was called indirectly.</source>
        <translation>일부 응답은 표시하지 않습니다. 너무 크거나 redis.call을 우회해서 호출했습니다.</translation>
    </message>
    <message>
        <source>This server does not support Functions, which require Redis 7 or later.</source>
        <translation>이 서버에는 Functions가 없습니다. Redis 7부터 있는 기능입니다.</translation>
    </message>
    <message>
        <source>The code differs, and is too long for a line diff.</source>
        <translation>내용이 다르지만, 너무 길어 행 단위로 비교할 수 없습니다.</translation>
    </message>
    <message>
        <source>%1 is undefined in a Redis script, and reading it is an error.</source>
        <translation>Redis 스크립트에는 %1 변수가 없으며, 읽으면 오류가 납니다.</translation>
    </message>
    <message>
        <source>Redis has no flag %1. Valid flags: %2.</source>
        <translation>Redis에는 %1 플래그가 없습니다. 있는 플래그: %2.</translation>
    </message>
    <message>
        <source>%1 is not available while a library loads. Use it inside a function.</source>
        <translation>라이브러리를 로드하는 동안에는 %1이(가) 없습니다. 함수 안에서 쓰세요.</translation>
    </message>
    <message>
        <source>%1 is not a valid function name: use letters, digits and _.</source>
        <translation>%1은(는) 함수 이름이 될 수 없습니다. 영문자, 숫자, _만 쓰세요.</translation>
    </message>
    <message>
        <source>Use it as numkeys</source>
        <translation>numkeys로 사용</translation>
    </message>
    <message>
        <source>%1 starts with a curly quote. redis-cli treats it as part of the argument, and splits at the spaces after it.</source>
        <translation>%1 값이 둥근 따옴표로 시작합니다. redis-cli는 이를 인자의 일부로 보고 그 뒤의 공백에서 인자를 나눕니다.</translation>
    </message>
    <message>
        <source>Is %1 a comment? Each word of it is sent as an argument.</source>
        <translation>%1은(는) 설명 글인가요? 지금대로라면 낱말마다 인자로 전송됩니다.</translation>
    </message>
    <message>
        <source>Remove these arguments</source>
        <translation>이 인자들 제거</translation>
    </message>
    <message>
        <source>With --eval, every argument before a comma between spaces is a key. This matches the script: --eval FILE %1</source>
        <translation>--eval에서는 앞뒤에 공백이 있는 쉼표까지가 모두 키입니다. 이 스크립트에는 이렇게 씁니다: --eval FILE %1</translation>
    </message>
    <message>
        <source>Insert the comma</source>
        <translation>그 자리에 쉼표 넣기</translation>
    </message>
    <message>
        <source>numkeys is %1, but %2 matches this script. It counts only the keys, not all the arguments.</source>
        <translation>numkeys가 %1인데 이 스크립트에 맞는 값은 %2입니다. numkeys는 인자 전체가 아니라 키만 셉니다.</translation>
    </message>
    <message>
        <source>%1 must be an integer in plain digits here, but it is %2.</source>
        <translation>여기서 %1은(는) 숫자로만 쓴 정수여야 하는데, %2입니다.</translation>
    </message>
    <message>
        <source>Unknown command &quot;%1&quot;. Pass each word as an argument of its own.</source>
        <translation>&quot;%1&quot; 명령은 없습니다. 단어마다 별도의 인자로 넘기세요.</translation>
    </message>
    <message>
        <source>The key %1 is hard-coded in the script. Pass it in KEYS, so that a Cluster can route the script.</source>
        <translation>%1 키가 스크립트에 직접 적혀 있습니다. 클러스터가 스크립트를 라우팅할 수 있도록 KEYS로 넘기세요.</translation>
    </message>
    <message>
        <source>Further findings with this id are not listed: the limit is %1.</source>
        <translation>이 ID의 나머지 진단은 표시하지 않습니다. 한도는 %1개입니다.</translation>
    </message>
    <message>
        <source>Lua cannot parse the invisible character %1, which comes from a web page or a word processor.</source>
        <translation>Lua는 보이지 않는 문자 %1을(를) 읽지 못합니다. 웹 페이지나 워드 프로세서에서 딸려 온 문자입니다.</translation>
    </message>
    <message>
        <source>Lua cannot parse %1 (%2), which only looks like %3</source>
        <translation>Lua는 %1(%2)을(를) 읽지 못합니다. 모양만 닮은 문자입니다: %3</translation>
    </message>
    <message>
        <source>This deletes the lock without an owner check. If your lease expired, another client may hold it: compare the stored token with yours first.</source>
        <translation>소유자가 누구든 락을 삭제합니다. 리스가 끝났다면 남의 락입니다. 저장된 토큰을 자기 토큰과 먼저 비교하세요.</translation>
    </message>
    <message>
        <source>This renews the lock without an owner check. If your lease expired, another client may hold it: compare the stored token with yours first.</source>
        <translation>누가 가졌든 락을 갱신합니다. 내 리스가 끝났다면 남의 락입니다. 먼저 저장된 토큰을 내 것과 비교하세요.</translation>
    </message>
    <message>
        <source>The owner check is inverted: this modifies the lock only when another client holds it.</source>
        <translation>소유자 확인이 거꾸로입니다. 남이 가진 락일 때만 건드립니다.</translation>
    </message>
    <message>
        <source>This acquires the lock with no TTL, so it never expires if its holder crashes. Use SET with NX and PX, or add a PEXPIRE.</source>
        <translation>만료 없이 락을 잡으므로 소유자가 죽으면 락이 영원히 남습니다. SET에 NX와 PX를 쓰거나 PEXPIRE를 추가하세요.</translation>
    </message>
    <message>
        <source>This acquires the lock even while another client holds it. Use SET with NX.</source>
        <translation>남이 가진 락도 빼앗습니다. SET에 NX를 쓰세요.</translation>
    </message>
    <message>
        <source>This runs even when the lock was not acquired, so each waiter renews the holder&apos;s lease, and a crashed holder&apos;s lock may never expire. Use SET with NX and PX.</source>
        <translation>락을 얻지 못했을 때도 실행되므로, 대기자마다 소유자의 리스를 갱신해 중단된 소유자의 락이 만료되지 않을 수 있습니다. SET에 NX와 PX를 쓰세요.</translation>
    </message>
    <message>
        <source>%1 returns false when the value is missing, and the script then fails here. Add a default, as in (… or 0).</source>
        <translation>%1은(는) 값이 없으면 false를 주고, 그러면 스크립트가 여기서 실패합니다. (… or 0)처럼 기본값을 주세요.</translation>
    </message>
    <message>
        <source>%1 is always nil: %2 replies with a list of field, value, field, value. Use HGET, or iterate over it in pairs.</source>
        <translation>%1은(는) 언제나 nil입니다. %2의 응답은 필드, 값, 필드, 값의 목록입니다. HGET을 쓰거나 둘씩 훑으세요.</translation>
    </message>
    <message>
        <source>A reply is never nil in Lua: a missing value is returned as false.</source>
        <translation>Lua에서 응답은 nil이 되지 않습니다. 없는 값은 false로 돌아옵니다.</translation>
    </message>
    <message>
        <source>The syntax was not checked: the script has over 10,000 of and, or, elseif and break. Compiling it can block a server for seconds.</source>
        <translation>문법은 검사하지 않았습니다. and, or, elseif, break가 10,000개를 넘습니다. 컴파일에 서버가 몇 초씩 멈출 수 있습니다.</translation>
    </message>
    <message>
        <source>This action needs the script&apos;s source. Paste it into the editor.</source>
        <translation>스크립트 본문이 필요합니다. 편집기에 붙여 넣으세요.</translation>
    </message>
    <message>
        <source>Fill in each ⟨value⟩ in the KEYS and ARGV panes first. A dry run uses them literally.</source>
        <translation>먼저 KEYS와 ARGV 창의 ⟨값⟩을 모두 채우세요. 모의 실행은 그대로 사용합니다.</translation>
    </message>
    <message>
        <source>Waiting was cancelled. The script keeps running on the server.</source>
        <translation>대기를 중단했습니다. 스크립트는 서버에서 계속 실행됩니다.</translation>
    </message>
    <message>
        <source>Stopped. Your server was not modified.</source>
        <translation>중지했습니다. 실제 서버는 건드리지 않았습니다.</translation>
    </message>
    <message>
        <source>The command %1 is not allowed in a test case.</source>
        <translation>%1은(는) 케이스에서 쓸 수 없는 명령입니다.</translation>
    </message>
    <message>
        <source>This test file needs a newer Lockscope.</source>
        <translation>이 테스트에는 더 새로운 Lockscope가 필요합니다.</translation>
    </message>
    <message>
        <source>With this case the file would be %1 bytes, over the limit of 1 MiB. Use fewer or smaller keys.</source>
        <translation>이 케이스를 더하면 파일이 %1바이트가 되어 한도 1 MiB를 넘습니다. 키의 수나 크기를 줄이세요.</translation>
    </message>
    <message>
        <source>Line coverage is unknown.</source>
        <translation>어느 행이 실행되었는지는 알 수 없습니다.</translation>
    </message>
    <message>
        <source>There is no file or directory %1.</source>
        <translation>파일이나 디렉터리가 없습니다: %1</translation>
    </message>
    <message>
        <source>Cannot read the directory %1.</source>
        <translation>%1 디렉터리를 읽을 수 없습니다.</translation>
    </message>
    <message>
        <source>%1 has more than 2,000 scripts or 20,000 directories. Choose a subdirectory.</source>
        <translation>%1에는 스크립트가 2,000개 또는 디렉터리가 20,000개를 넘습니다. 그 안의 디렉터리를 고르세요.</translation>
    </message>
    <message>
        <source>The script has already written, and stopping it would leave its work half done, so Redis refuses to kill it. Wait for it to end. The only alternative is SHUTDOWN NOSAVE, which loses everything since the last save.</source>
        <translation>스크립트가 이미 쓰기를 했고, 중지하면 작업이 절반만 남으므로 Redis가 거부합니다. 끝나기를 기다리세요. 다른 방법은 SHUTDOWN NOSAVE뿐이며, 마지막 저장 이후의 데이터를 모두 잃습니다.</translation>
    </message>
    <message>
        <source>This user&apos;s ACL denies a command, key or channel that the call needs.</source>
        <translation>이 사용자의 ACL이 호출에 필요한 명령, 키 또는 채널을 허용하지 않습니다.</translation>
    </message>
    <message>
        <source>Any writes before the error stay applied: Redis does not roll a script back.</source>
        <translation>오류 전에 스크립트가 쓴 내용은 그대로 남습니다. Redis는 스크립트를 롤백하지 않습니다.</translation>
    </message>
    <message>
        <source>%1 exceeds 2^53, where Lua&apos;s numbers are no longer exact. Keep such a number as a string.</source>
        <translation>%1 값은 2^53을 넘어 Lua 숫자로는 정확하지 않습니다. 이런 수는 문자열로 다루세요.</translation>
    </message>
    <message>
        <source>The field %1 is %2, expected %3.</source>
        <translation>%1 필드가 %2인데, %3이어야 합니다.</translation>
    </message>
    <message>
        <source>%1 returned %2, expected %3.</source>
        <translation>%1의 응답은 %2입니다. 기대한 응답은 %3입니다.</translation>
    </message>
    <message>
        <source>The value must be exactly one command.</source>
        <translation>명령 하나여야 합니다.</translation>
    </message>
    <message>
        <source>A reply is null, an integer, a string, a list of replies, or an object with one of: %1.</source>
        <translation>응답은 null, 정수, 텍스트, 응답의 목록, 또는 다음 중 하나를 가진 객체입니다: %1.</translation>
    </message>
    <message>
        <source>Notify me when it is free, or changes owner</source>
        <translation>풀리거나 소유자가 바뀌면 알려 주기</translation>
    </message>
    <message>
        <source>Pinned. You will be notified once, while this connection is open.</source>
        <translation>지켜봅니다. 이 연결이 열려 있는 동안 한 번 알려 드립니다.</translation>
    </message>
    <message>
        <source>They stay in the table and the log, marked, and send no notifications. Search settings lists what is muted.</source>
        <translation>표와 기록에는 표시가 붙은 채 남고, 알림은 가지 않습니다. 알림을 끈 키는 검색 설정에서 볼 수 있습니다.</translation>
    </message>
    <message>
        <source>No findings were logged while a window was monitoring.</source>
        <translation>창이 지켜보는 동안 진단된 것이 없습니다.</translation>
    </message>
    <message>
        <source>System default</source>
        <translation>시스템 설정</translation>
    </message>
    <message>
        <source>Type its name, %1, to continue:</source>
        <translation>계속하려면 연결 이름(%1)을 입력하세요:</translation>
    </message>
    <message>
        <source>Same as the first password</source>
        <translation>첫 번째와 같음</translation>
    </message>
    <message>
        <source>The system keychain did not store it (%1), so Lockscope will ask for it once in each run.</source>
        <translation>시스템 키체인에 저장하지 못했으므로(%1) 실행할 때마다 한 번 묻습니다.</translation>
    </message>
    <message>
        <source>Delete %1, with its patterns and its password? The server is not modified.</source>
        <translation>%1 연결을 패턴, 비밀번호와 함께 삭제하시겠습니까? 서버는 건드리지 않습니다.</translation>
    </message>
    <message>
        <source>Each URL keeps its own password</source>
        <translation>URL마다 원래 비밀번호 유지</translation>
    </message>
    <message>
        <source>Prompt when connecting</source>
        <translation>연결할 때 입력</translation>
    </message>
    <message>
        <source>Enter a name to save it</source>
        <translation>저장하려면 이름 입력</translation>
    </message>
    <message>
        <source>For URLs that begin with rediss://. The files are in PEM format.</source>
        <translation>rediss://로 시작하는 URL에 적용됩니다. 파일은 PEM 형식입니다.</translation>
    </message>
    <message>
        <source>announced=reachable, one per line, such as 10.0.0.5:6379=localhost:7001</source>
        <translation>알려 주는 주소=접속할 주소, 한 줄에 하나씩. 예: 10.0.0.5:6379=localhost:7001</translation>
    </message>
    <message>
        <source>The servers&apos; credentials, or none</source>
        <translation>서버의 로그인 정보 또는 없음</translation>
    </message>
    <message>
        <source>Connect t&amp;imeout</source>
        <translation>연결 타임아웃(&amp;I)</translation>
    </message>
    <message>
        <source>&amp;Reply timeout</source>
        <translation>응답 타임아웃(&amp;R)</translation>
    </message>
    <message>
        <source>Paste a URL, application.yml, .env, an Azure connection string or a redis-cli line</source>
        <translation>URL, application.yml, .env, Azure 연결 문자열 또는 redis-cli 명령줄 붙여넣기</translation>
    </message>
    <message>
        <source>Not set in the text</source>
        <translation>텍스트에 없는 값을 입력하세요</translation>
    </message>
    <message>
        <source>multiple holders</source>
        <translation>둘 이상이 믿음</translation>
    </message>
    <message>
        <source>Open a scri&amp;pt that restores it</source>
        <translation>복원 스크립트 열기(&amp;P)</translation>
    </message>
    <message>
        <source>Select an entry to see the previous state on each node.</source>
        <translation>항목을 선택하면 각 노드의 이전 상태를 볼 수 있습니다.</translation>
    </message>
    <message>
        <source>%1 line is corrupt.</source>
        <translation>%1줄이 손상되었습니다.</translation>
    </message>
    <message>
        <source>%1 lines are corrupt.</source>
        <translation>%1줄이 손상되었습니다.</translation>
    </message>
    <message>
        <source>All other entries are shown, and the file is not modified.</source>
        <translation>나머지는 모두 표시하며 파일은 그대로 둡니다.</translation>
    </message>
    <message>
        <source>Each release from the Locks screen or the command line is recorded here first, with the lock&apos;s full state.</source>
        <translation>락 화면이나 명령줄에서 해제할 때마다 락의 모든 내용과 함께 여기에 먼저 기록됩니다.</translation>
    </message>
    <message>
        <source>JSON, with each previous state (*.json)</source>
        <translation>JSON, 이전 상태 포함 (*.json)</translation>
    </message>
    <message>
        <source>Restore %1</source>
        <translation>%1 복원</translation>
    </message>
    <message>
        <source>The lab cannot run this code.</source>
        <translation>실험실이 이 코드를 실행할 수 없습니다.</translation>
    </message>
    <message>
        <source>Another schedule may. Press Break it to check them all.</source>
        <translation>다른 스케줄로는 깨질 수 있습니다. 다시 깨 보기로 모두 시험하세요.</translation>
    </message>
    <message>
        <source>Break it checks every schedule. Or schedule the steps manually, below.</source>
        <translation>깨 보기는 모든 스케줄을 시험합니다. 아래에서 직접 스케줄러가 되어도 좋습니다.</translation>
    </message>
    <message>
        <source>Solved. There is no shorter schedule.</source>
        <translation>풀었습니다. 더 짧은 길은 없습니다.</translation>
    </message>
    <message>
        <source>%1 move was not possible, and is skipped.</source>
        <translation>불가능한 수 %1개는 건너뛰었습니다.</translation>
    </message>
    <message>
        <source>%1 moves were not possible, and are skipped.</source>
        <translation>불가능한 수 %1개는 건너뛰었습니다.</translation>
    </message>
    <message>
        <source>Ctrl+Z in the editor restores the previous code.</source>
        <translation>편집기에서 Ctrl+Z를 누르면 이전 코드가 돌아옵니다.</translation>
    </message>
    <message>
        <source>Unsaved scripts will not be saved when Lockscope exits.</source>
        <translation>저장하지 않은 스크립트는 Lockscope를 종료하면 사라집니다.</translation>
    </message>
    <message>
        <source>A client that holds the lock may call acquire again.</source>
        <translation>안에 있는 클라이언트가 acquire를 다시 부를 수 있습니다.</translation>
    </message>
    <message>
        <source>Two clients in the critical section after a lease expired is not a violation.</source>
        <translation>리스가 끝난 뒤 둘이 안에 있는 것은 세지 않습니다.</translation>
    </message>
    <message>
        <source>Add a directory of your own lessons…</source>
        <translation>직접 만든 레슨 디렉터리 추가…</translation>
    </message>
    <message>
        <source>Fix this lesson, then reload.</source>
        <translation>이 레슨을 고친 뒤 다시 불러오세요.</translation>
    </message>
    <message>
        <source>No drill is running. Start a new drill to get a ticket.</source>
        <translation>진행 중인 실습이 없습니다. 새 실습을 시작하면 티켓을 받습니다.</translation>
    </message>
    <message>
        <source>That lock is healthy: it keeps changing owner.</source>
        <translation>그 락은 정상입니다. 소유자가 계속 바뀌고 있습니다.</translation>
    </message>
    <message>
        <source>Choose the course&apos;s directory…</source>
        <translation>코스 디렉터리 고르기…</translation>
    </message>
    <message>
        <source>Starter code</source>
        <translation>학습자의 시작 코드</translation>
    </message>
    <message>
        <source>Your script is the solution, and its saved tests, or else one dry run, are the cases: %1 in total. With only one, a constant answer may pass.</source>
        <translation>지금의 스크립트가 풀이이고, 저장된 테스트(없으면 모의 실행 한 번)가 케이스입니다. 모두 %1개입니다. 하나뿐이면 상수만 반환하는 답도 통과할 수 있습니다.</translation>
    </message>
    <message>
        <source>An exercise needs a title, a task and starter code.</source>
        <translation>제목, 과제, 시작 코드가 필요합니다.</translation>
    </message>
    <message>
        <source>The exercise failed validation.</source>
        <translation>연습 문제가 검증을 통과하지 못했습니다.</translation>
    </message>
    <message>
        <source>Each answer was run again here. &quot;Assisted&quot; is self-reported in the learner&apos;s file.</source>
        <translation>모든 답을 여기서 다시 실행했습니다. &quot;도움 받음&quot;은 학습자의 파일에 적힌 대로입니다.</translation>
    </message>
    <message>
        <source>Add a directory of l&amp;essons…</source>
        <translation>레슨 디렉터리 추가(&amp;E)…</translation>
    </message>
    <message>
        <source>Grade a directory of ans&amp;wers…</source>
        <translation>답안 디렉터리 채점(&amp;W)…</translation>
    </message>
    <message>
        <source>Add a directory of your own lessons first.</source>
        <translation>먼저 직접 만든 레슨 디렉터리를 추가하세요.</translation>
    </message>
    <message>
        <source>One file with your %1 answers, to submit to your teacher. For a solved exercise, it has the last answer that passed.</source>
        <translation>선생님께 낼 답안 %1개를 파일 하나에 담습니다. 이미 푼 문제는 마지막으로 통과한 답이 들어갑니다.</translation>
    </message>
    <message>
        <source>Mark every lesson as not done, and delete your answers?</source>
        <translation>모든 레슨을 미완료로 되돌리고 내 답안도 지울까요?</translation>
    </message>
    <message>
        <source>The lesson cannot continue. Start over.</source>
        <translation>레슨을 계속할 수 없습니다. 처음부터 다시 하세요.</translation>
    </message>
    <message>
        <source>Each got a majority, and two majorities share a node. That node had lost the first lock: it restarted empty, or the lease expired. So a master that crashed must stay offline for a whole lease.</source>
        <translation>둘 다 과반을 얻었고, 두 과반은 노드 하나가 겹칩니다. 그 노드가 첫 락을 잊었습니다. 빈 채로 재시작했거나 리스가 끝난 것입니다. 그래서 중단됐던 마스터는 리스 한 번만큼 기다렸다가 돌아와야 합니다.</translation>
    </message>
    <message>
        <source>This run differs from the lesson, perhaps because a lease expired. Start over.</source>
        <translation>이번 실행은 다르게 흘러갔습니다. 리스가 끝났기 때문일 수 있습니다. 처음부터 다시 하세요.</translation>
    </message>
    <message>
        <source>The result differs from the lesson&apos;s expected result. Its author should check it.</source>
        <translation>레슨이 기대한 결과와 다릅니다. 레슨을 만든 사람이 확인해야 합니다.</translation>
    </message>
    <message>
        <source>The fix works</source>
        <translation>해결책이 통했습니다</translation>
    </message>
    <message>
        <source>The lock failed. Now turn on the fix.</source>
        <translation>문제가 재현되었습니다. 이제 오른쪽 위의 &apos;해결책&apos;을 켜세요.</translation>
    </message>
    <message>
        <source>This run started from the keys as you left them in the console. The next starts from the initial state.</source>
        <translation>이번 실행은 콘솔에서 바꿔 둔 키에서 시작했습니다. 다음에는 처음부터 시작합니다.</translation>
    </message>
    <message>
        <source>The server replied. Press Check when you are done.</source>
        <translation>서버가 응답했습니다. 다 되었으면 &apos;채점&apos;을 누르세요.</translation>
    </message>
    <message>
        <source>The server replied</source>
        <translation>서버가 응답했습니다</translation>
    </message>
    <message>
        <source>The run did not complete</source>
        <translation>끝까지 실행되지 않았습니다</translation>
    </message>
    <message>
        <source>Five private Redis servers, with sample locks.</source>
        <translation>마음껏 다뤄 볼 락이 있는 전용 Redis 서버 다섯 대입니다.</translation>
    </message>
    <message>
        <source>That is as of the time above. ◀ Finding goes to the previous finding.</source>
        <translation>위에 표시된 시각 기준입니다. ◀ 진단을 누르면 문제가 있던 때로 돌아갑니다.</translation>
    </message>
    <message>
        <source>Lockscope keeps retrying.</source>
        <translation>Lockscope가 계속 시도합니다.</translation>
    </message>
    <message>
        <source>Scanning for locks…</source>
        <translation>락을 찾는 중…</translation>
    </message>
    <message>
        <source>No lock matches the filter</source>
        <translation>필터에 맞는 락이 없습니다</translation>
    </message>
    <message>
        <source>The filter matches keys, owners, formats and findings.</source>
        <translation>필터는 키, 소유자, 형식, 진단에 적용됩니다.</translation>
    </message>
    <message>
        <source>The Timeline tab shows the same as text.</source>
        <translation>타임라인 탭에서 같은 내용을 글로 볼 수 있습니다.</translation>
    </message>
    <message>
        <source>its lease has expired</source>
        <translation>리스 끝남</translation>
    </message>
    <message>
        <source>The key no longer exists, so its evidence is unavailable.</source>
        <translation>키가 사라져 근거도 남아 있지 않습니다.</translation>
    </message>
    <message>
        <source>unknown: Redis has no record of this lock&apos;s waiters</source>
        <translation>알 수 없음: 누가 이 락을 기다리는지 Redis에 정보가 없습니다</translation>
    </message>
    <message>
        <source>at least %1: a node that may have more does not respond</source>
        <translation>%1개 이상: 더 있을 수 있는 노드가 응답하지 않음</translation>
    </message>
    <message>
        <source>Unknown: Redis has no record of this lock&apos;s waiters.</source>
        <translation>알 수 없음: 누가 이 락을 기다리는지 Redis에 정보가 없습니다.</translation>
    </message>
    <message>
        <source>A format was skipped, so its locks may be missing. %1</source>
        <translation>형식 하나를 읽지 못해 그 락이 빠졌을 수 있습니다. %1</translation>
    </message>
    <message>
        <source>And %1 more: hover for details.</source>
        <translation>외 %1개: 여기에 포인터를 올려 보세요.</translation>
    </message>
    <message>
        <source>All keys. Or patterns, one per line: order:*</source>
        <translation>모든 키. 또는 한 줄에 패턴 하나씩: order:*</translation>
    </message>
    <message>
        <source>At full &amp;speed: do not throttle to half of the server&apos;s idle time</source>
        <translation>최고 속도로: 서버 유휴 시간의 절반을 남겨 두지 않음(&amp;S)</translation>
    </message>
    <message>
        <source>Patterns, one per line</source>
        <translation>패턴, 한 줄에 하나씩</translation>
    </message>
    <message>
        <source>A database that was added stays until Lockscope reconnects.</source>
        <translation>한 번 추가된 데이터베이스는 새로 연결할 때까지 남습니다.</translation>
    </message>
    <message>
        <source>&amp;Limit the search to</source>
        <translation>검색 대상(&amp;L)</translation>
    </message>
    <message>
        <source>One per line: leader:*, or long-held=leader:*</source>
        <translation>한 줄에 하나: leader:* 또는 long-held=leader:*</translation>
    </message>
    <message>
        <source>Auto-detect</source>
        <translation>자동 감지</translation>
    </message>
    <message>
        <source>Held. Current format: %1</source>
        <translation>잡혀 있음. 현재: %1</translation>
    </message>
    <message>
        <source>Does not match</source>
        <translation>맞지 않음</translation>
    </message>
    <message>
        <source>The key of one such lock, preferably while it is held</source>
        <translation>이런 락 하나의 키 (잡혀 있을 때가 가장 좋습니다)</translation>
    </message>
    <message>
        <source>Common fields</source>
        <translation>기본 항목</translation>
    </message>
    <message>
        <source>Any value. Or a pattern: &lt;uuid&gt;, &lt;hex:32&gt;, &lt;number&gt;, worker-*</source>
        <translation>아무 값. 또는 모양: &lt;uuid&gt;, &lt;hex:32&gt;, &lt;number&gt;, worker-*</translation>
    </message>
    <message>
        <source>Cannot read the key: %1</source>
        <translation>읽지 못했습니다: %1</translation>
    </message>
    <message>
        <source>The key does not exist now, so only its name is used.</source>
        <translation>지금은 그런 키가 없어 이름만 참고합니다.</translation>
    </message>
    <message>
        <source>Every key listed as held can be force-released. Check that none of them is data.</source>
        <translation>여기서 잡혀 있다고 나오는 것은 모두 강제 해제할 수 있습니다. 데이터가 섞여 있지 않은지 확인하세요.</translation>
    </message>
    <message>
        <source>Lists every event of the key, except renewals.</source>
        <translation>갱신을 빼고, 그 키에 일어난 일을 모두 보여 줍니다.</translation>
    </message>
    <message>
        <source>No such lock was seen. A lock that is held only briefly can be missed.</source>
        <translation>그런 락은 보이지 않았습니다. 아주 잠깐 잡힌 락은 놓칠 수 있습니다.</translation>
    </message>
    <message>
        <source>%1 earlier events are omitted. Type more of the key.</source>
        <translation>그 전의 이벤트 %1개는 뺐습니다. 키를 더 입력하세요.</translation>
    </message>
    <message>
        <source>When either limit is exceeded, the oldest part is dropped. Only you can read the file, %1</source>
        <translation>어느 쪽이든 넘으면 가장 오래된 부분을 버립니다. 파일은 본인만 읽을 수 있습니다: %1</translation>
    </message>
    <message>
        <source>Live. Click the timeline to go back.</source>
        <translation>실시간입니다. 띠를 누르면 과거로 갑니다.</translation>
    </message>
    <message>
        <source>Masking replaces each word with a pseudonym of the same length. Times, counts, punctuation and words like “lock” stay.</source>
        <translation>가리면 각 단어가 같은 길이의 다른 단어로 바뀝니다. 시각, 횟수, 문장 부호와 “lock” 같은 단어는 남습니다.</translation>
    </message>
    <message>
        <source>its own lease has expired</source>
        <translation>자신의 리스가 끝남</translation>
    </message>
    <message>
        <source>The waiters could not be notified, so they sleep until their own timeout.</source>
        <translation>대기자에게 알리지 못해 각자의 타임아웃까지 계속 기다립니다.</translation>
    </message>
    <message>
        <source>Nothing is retried automatically. Check the lock before you try again.</source>
        <translation>자동으로 다시 보내지 않습니다. 다시 시도하기 전에 락을 확인하세요.</translation>
    </message>
    <message>
        <source>Reason (optional), saved in the journal.</source>
        <translation>사유(선택 사항). 저널에 남습니다.</translation>
    </message>
    <message>
        <source>%1, but other locks may remain</source>
        <translation>%1, 다른 락이 남아 있을 수 있음</translation>
    </message>
    <message>
        <source>Deleting a lock manually publishes no notification, so its waiters may still be blocked.</source>
        <translation>직접 삭제한 락은 아무에게도 알리지 않으므로 대기자가 계속 기다리고 있을 수 있습니다.</translation>
    </message>
    <message>
        <source>held it before</source>
        <translation>전부터 쥐고 있었음</translation>
    </message>
    <message>
        <source>acquired it %1 time</source>
        <translation>%1번 획득</translation>
    </message>
    <message>
        <source>acquired it %1 times</source>
        <translation>%1번 획득</translation>
    </message>
    <message>
        <source>An arrow goes from a waiter to the holder of the lock that it waits for. A dashed arrow is inferred. At most 150 are drawn.</source>
        <translation>화살표는 대기자에게서 그 락의 소유자에게로 향합니다. 점선은 추정입니다. 최대 150개를 그립니다.</translation>
    </message>
    <message>
        <source>Cannot start a trace while the saved marks are unreadable: %1</source>
        <translation>저장된 표시를 읽을 수 없는 동안에는 추적을 시작할 수 없습니다: %1</translation>
    </message>
    <message>
        <source>Check without a trace</source>
        <translation>추적 없이 살펴보기</translation>
    </message>
    <message>
        <source>Checking the servers first…</source>
        <translation>먼저 서버를 살펴보는 중…</translation>
    </message>
    <message>
        <source>A trace monitors the commands that clients send. It identifies the process of each holder and waiter, and finds deadlocks and faulty lock code.</source>
        <translation>추적은 클라이언트가 보내는 명령을 듣습니다. 각 소유자와 대기자 뒤의 프로세스를 밝히고, 데드락과 잘못된 락 코드를 찾습니다.</translation>
    </message>
    <message>
        <source>To avoid connecting Lockscope to production, make a capture there and open it here:</source>
        <translation>Lockscope를 운영 서버에 연결하지 않으려면, 그곳에서 캡처를 만들어 여기서 여세요:</translation>
    </message>
    <message>
        <source>Remove the selected value from %1</source>
        <translation>선택한 값을 %1에서 제거</translation>
    </message>
    <message>
        <source>Console replies</source>
        <translation>콘솔 명령의 응답</translation>
    </message>
    <message>
        <source>returns %1</source>
        <translation>%1 응답</translation>
    </message>
    <message>
        <source>Anyone who can read the project can read them. Do not save secrets or personal data.</source>
        <translation>프로젝트를 읽을 수 있는 사람은 누구나 보게 됩니다. 비밀이나 개인 정보는 저장하지 마세요.</translation>
    </message>
    <message>
        <source>Scripts in the directory</source>
        <translation>디렉터리의 스크립트</translation>
    </message>
    <message>
        <source>Close the directory</source>
        <translation>디렉터리 닫기</translation>
    </message>
    <message>
        <source>No test was run.</source>
        <translation>실행한 테스트가 없습니다.</translation>
    </message>
    <message>
        <source>paste or edit; the panes update</source>
        <translation>붙여 넣거나 편집하면 각 패널에 반영</translation>
    </message>
    <message>
        <source>Only the script call was imported.</source>
        <translation>스크립트 호출만 가져왔습니다.</translation>
    </message>
    <message>
        <source>Only the arguments were imported.</source>
        <translation>인자만 가져왔습니다.</translation>
    </message>
    <message>
        <source>This command cannot be sent.</source>
        <translation>보낼 수 없는 명령입니다.</translation>
    </message>
    <message>
        <source>Check the parsed command.</source>
        <translation>읽은 내용을 확인하세요.</translation>
    </message>
    <message>
        <source>FCALL references a function, and does not contain its source.</source>
        <translation>FCALL에는 함수의 이름만 있고 코드는 없습니다.</translation>
    </message>
    <message>
        <source>EVALSHA references a script, and does not contain its source.</source>
        <translation>EVALSHA는 스크립트를 가리킬 뿐 본문을 담고 있지 않습니다.</translation>
    </message>
    <message>
        <source>It runs if the node has that script. No tab, no script of the open directory and no trace has it: to check or debug it, paste it into the editor.</source>
        <translation>노드에 그 스크립트가 있으면 실행됩니다. 탭, 열린 디렉터리, 추적 어디에도 없으니, 검사하거나 디버그하려면 편집기에 붙여 넣으세요.</translation>
    </message>
    <message>
        <source>A Lua expression, which may use the locals in scope. Without one, it always pauses.</source>
        <translation>Lua 식이며, 그곳의 지역 변수를 쓸 수 있습니다. 비워 두면 언제나 멈춥니다.</translation>
    </message>
    <message>
        <source>No script is sent on it: even one that only reads can block a server.</source>
        <translation>이 연결로는 스크립트를 보내지 않습니다. 읽기만 하는 스크립트도 서버를 멈출 수 있습니다.</translation>
    </message>
    <message>
        <source>Until it ends, this node blocks all other clients.</source>
        <translation>끝날 때까지 이 노드는 다른 요청을 처리하지 않습니다.</translation>
    </message>
    <message>
        <source>Open a d&amp;irectory…</source>
        <translation>디렉터리 열기(&amp;I)…</translation>
    </message>
    <message>
        <source>Autocomplete</source>
        <translation>자동 완성</translation>
    </message>
    <message>
        <source>Tests are saved next to a script&apos;s file. Open a directory, or save this script.</source>
        <translation>테스트는 스크립트 파일 옆에 둡니다. 디렉터리를 열거나 이 스크립트를 저장하세요.</translation>
    </message>
    <message>
        <source>replied in %1 ms</source>
        <translation>%1ms 만에 응답</translation>
    </message>
    <message>
        <source>%1 without a TTL may be stuck</source>
        <translation>TTL이 없는 %1개는 멈춰 있을 수 있음</translation>
    </message>
    <message>
        <source>The private server was stopped during its startup.</source>
        <translation>전용 서버가 시작 도중에 중지되었습니다.</translation>
    </message>
    <message>
        <source>Cannot check whether %1 is a marked server, so nothing was sent: %2</source>
        <translation>%1이(가) 표시된 서버인지 확인할 수 없어 아무것도 보내지 않았습니다: %2</translation>
    </message>
    <message>
        <source>The code crashed the private server, or exceeded its memory limit.</source>
        <translation>코드가 전용 서버를 비정상 종료시켰거나 메모리 한도를 넘었습니다.</translation>
    </message>
    <message>
        <source>The code did not finish within 5 s, or its reply is too large. Check for an endless loop.</source>
        <translation>코드가 5초 안에 끝나지 않았거나 응답이 너무 큽니다. 무한 루프가 있는지 확인하세요.</translation>
    </message>
    <message>
        <source>Some keys are too large to examine, and may be locks by their name or your pattern: %1.</source>
        <translation>너무 커서 검사할 수 없는 키가 있으며, 이름이나 지정한 패턴으로 보아 락일 수도 있습니다: %1.</translation>
    </message>
    <message>
        <source>keys that are too large to examine</source>
        <translation>너무 커서 검사할 수 없는 키</translation>
    </message>
    <message>
        <source>These locks were not traced, because they are stored in sets or sorted sets: %1.</source>
        <translation>다음 락은 집합이나 정렬 집합에 저장되어 있어 추적하지 못했습니다: %1.</translation>
    </message>
</context>
</TS>

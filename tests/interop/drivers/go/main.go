// Implements the protocol described in LibraryClient.h.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/bsm/redislock"
	"github.com/go-redsync/redsync/v4"
	"github.com/go-redsync/redsync/v4/redis/goredis/v9"
	"github.com/hibiken/asynq"
	"github.com/redis/go-redis/v9"
	"github.com/redis/rueidis"
	"github.com/redis/rueidis/rueidislock"
	"github.com/valkey-io/valkey-go"
	"github.com/valkey-io/valkey-go/valkeylock"
)

const (
	lease        = 10 * time.Minute
	pollInterval = 100 * time.Millisecond
	unknownOwner = "-"
)

var (
	url        = os.Getenv("REDIS_URLS")
	background = context.Background()
	client     = newClient()
)

type heldLock struct {
	owner   string
	release func() error
	lost    <-chan struct{} // Nil unless the library notifies its holder.
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func newClient() *redis.Client {
	options := must(redis.ParseURL(url))
	options.ClientName = os.Getenv("CLIENT_NAME")
	return redis.NewClient(options)
}

func lockRedsync(name string) (heldLock, error) {
	mutex := redsync.New(goredis.NewPool(client)).NewMutex(name, redsync.WithExpiry(lease), redsync.WithTries(10000))
	err := mutex.Lock()
	return heldLock{owner: mutex.Value(), release: func() error {
		if ok, err := mutex.Unlock(); !ok {
			return fmt.Errorf("Unlock returned false: %v", err)
		}
		return nil
	}}, err
}

func lockBsm(name string) (heldLock, error) {
	options := redislock.Options{RetryStrategy: redislock.LinearBackoff(pollInterval)}
	lock, err := redislock.Obtain(background, client, name, lease, &options)
	if err != nil {
		return heldLock{}, err
	}
	return heldLock{owner: lock.Token(), release: func() error { return lock.Release(background) }}, nil
}

// The release starts a server and waits until it has run the task. The server's handler blocks on any other task.
func enqueueUniqueTask(name string) (heldLock, error) {
	enqueue := func() (*asynq.TaskInfo, error) {
		return asynq.NewClientFromRedisClient(client).Enqueue(asynq.NewTask(name, []byte("7")), asynq.Unique(lease))
	}
	task, err := enqueue()
	for ; errors.Is(err, asynq.ErrDuplicateTask); task, err = enqueue() {
		time.Sleep(pollInterval)
	}
	if err != nil {
		return heldLock{}, err
	}

	handleTask := func(ctx context.Context, _ *asynq.Task) error {
		if taskID, _ := asynq.GetTaskID(ctx); taskID != task.ID {
			select {}
		}
		return nil
	}
	return heldLock{owner: task.ID, release: func() error {
		err := asynq.NewServerFromRedisClient(client, asynq.Config{Concurrency: 1}).Start(asynq.HandlerFunc(handleTask))
		for inspector := asynq.NewInspectorFromRedisClient(client); err == nil; time.Sleep(pollInterval) {
			_, err = inspector.GetTaskInfo(task.Queue, task.ID)
		}
		if errors.Is(err, asynq.ErrTaskNotFound) {
			return nil
		}
		return err
	}}, nil
}

func wrapContext(ctx context.Context, cancel context.CancelFunc, err error) (heldLock, error) {
	if err != nil {
		return heldLock{}, err
	}
	return heldLock{owner: unknownOwner, lost: ctx.Done(), release: func() error {
		cancel()
		return nil
	}}, nil
}

func lockRueidis(name string) (heldLock, error) {
	options := rueidislock.LockerOption{ClientOption: must(rueidis.ParseURL(url)), KeyValidity: lease, TryNextAfter: time.Minute}
	return wrapContext(must(rueidislock.NewLocker(options)).WithContext(background, name))
}

func lockValkey(name string) (heldLock, error) {
	options := valkeylock.LockerOption{ClientOption: must(valkey.ParseURL(url)), KeyValidity: lease, TryNextAfter: time.Minute}
	return wrapContext(must(valkeylock.NewLocker(options)).WithContext(background, name))
}

var lockFuncs = map[string]func(name string) (heldLock, error){
	"asynq":         enqueueUniqueTask,
	"bsm-redislock": lockBsm,
	"redsync":       lockRedsync,
	"rueidislock":   lockRueidis,
	"valkeylock":    lockValkey,
}

func main() {
	heldLocks := map[string]heldLock{}
	for {
		var action, kind, name string
		if _, err := fmt.Scanln(&action, &kind, &name); err != nil {
			return
		}
		var reply string
		var err error
		switch action {
		case "lock":
			heldLocks[name], err = lockFuncs[kind](name)
			reply = "locked " + heldLocks[name].owner
		case "work":
			time.Sleep(must(time.ParseDuration(name + "ms")))
			reply = "worked"
		case "watch":
			<-heldLocks[name].lost
			reply = "lost"
		default:
			reply, err = "unlocked", heldLocks[name].release()
		}
		if err != nil {
			reply = "failed " + err.Error()
		}
		fmt.Println(">", reply)
	}
}

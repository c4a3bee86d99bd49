//go:build compat

package compat

import (
	"errors"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"prevlen/e2e/harness"
)

func TestGoRedis(t *testing.T) {
	for _, protocol := range []int{2, 3} {
		t.Run(fmt.Sprint("RESP", protocol), func(t *testing.T) {
			onBoth(t, func(t *testing.T, server harness.Server) {
				client := redis.NewClient(&redis.Options{
					Addr: server.Addr(), Protocol: protocol, Password: "sesame", DB: 3, ClientName: "worker", ReadTimeout: patience,
				})
				defer client.Close()
				useConnection(t, client, protocol)
				useLists(t, client)
				useOptimisticLocking(t, client)
			}, "--requirepass", "sesame")
		})
	}
}

func useConnection(t *testing.T, client *redis.Client, protocol int) {
	ctx := t.Context()
	info, err := client.ClientInfo(ctx).Result()
	check(t, err)
	equal(t, "client", fmt.Sprint(info.Name, " ", info.DB, " ", info.Resp), fmt.Sprint("worker 3 ", protocol))
	contains(t, info.LibName, "go-redis")
	commands, err := client.Command(ctx).Result()
	check(t, err)
	equal(t, "LPUSH's arity", commands["lpush"].Arity, -3)
	equal(t, "CONFIG GET", client.ConfigGet(ctx, "databases").Val()["databases"], "16")
	equal(t, "INFO", client.InfoMap(ctx).Item("Replication", "role"), "master")
}

func useLists(t *testing.T, client *redis.Client) {
	ctx := t.Context()
	_, err := client.Pipelined(ctx, func(pipe redis.Pipeliner) error {
		for i := range 1000 {
			pipe.RPush(ctx, "k", i)
		}
		return nil
	})
	check(t, err)
	equal(t, "LRANGE", fmt.Sprint(client.LRange(ctx, "k", -2, -1).Val()), "[998 999]")
	equal(t, "LPOS", client.LPos(ctx, "k", "500", redis.LPosArgs{Rank: -1}).Val(), 500)
	key, popped, err := client.LMPop(ctx, "left", 2, "none", "k").Result()
	equal(t, "LMPOP", fmt.Sprintln(key, popped, err), "k [0 1] <nil>\n")
	equal(t, "nil", client.LPopCount(ctx, "none", 2).Err(), error(redis.Nil))
	equal(t, "wrong type", redis.HasErrorPrefix(client.Get(ctx, "k").Err(), "WRONGTYPE"), true)

	time.AfterFunc(20*time.Millisecond, func() { client.LPush(ctx, "jobs", "\x00job") })
	equal(t, "BLMOVE", client.BLMove(ctx, "jobs", "working", "RIGHT", "LEFT", patience).Val(), "\x00job")
	equal(t, "a timeout", client.Do(ctx, "BLPOP", "jobs", 0.01).Err(), error(redis.Nil))
}

func useOptimisticLocking(t *testing.T, client *redis.Client) {
	ctx := t.Context()
	increment := func(tx *redis.Tx) error {
		count, _ := tx.Get(ctx, "count").Int()
		_, err := tx.TxPipelined(ctx, func(pipe redis.Pipeliner) error { return pipe.Set(ctx, "count", count+1, 0).Err() })
		return err
	}
	var workers sync.WaitGroup
	for range 8 {
		workers.Go(func() {
			for done := 0; done < 25; {
				if err := client.Watch(ctx, increment, "count"); !errors.Is(err, redis.TxFailedErr) {
					equal(t, "transaction", err, nil)
					done++
				}
			}
		})
	}
	workers.Wait()
	equal(t, "count", client.Get(ctx, "count").Val(), "200")
}

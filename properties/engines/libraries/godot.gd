# Godot 3 as an engine under test. Each physics frame of the tree is one tick of the scenario at hand.
extends SceneTree

var _rigid := false
var _continuous := false
var _scenario := {}
var _inputs := {}  # lists, by tick
var _stage: Viewport  # holds a world of its own
var _bodies := {}  # the living, by id
var _ticks := PoolStringArray()
var _tick := 0
var _began_usec := 0
var _is_first_frame := true


class Member:
	var node: PhysicsBody2D
	var half: Vector2
	var velocity: Vector2  # a KinematicBody2D has none of its own


func _initialize() -> void:
	var options: Dictionary = parse_json(OS.get_environment("TICKCHECK_OPTIONS"))
	_rigid = options.bodies == "rigid"
	_continuous = options.continuous == "on"
	var features := ["pairs", "gravity", "kill", "teleport", "spawn", "changing-walls"]
	var version := "%s.%s.%s" % [Engine.get_version_info().major, Engine.get_version_info().minor, Engine.get_version_info().patch]
	print(to_json({
		"protocol": 1,
		"name": "godot",
		"version": version + (" (debug build)" if OS.is_debug_build() else ""),
		"features": features + (["mass"] if _rigid else []),
		"tolerance": 1 if _rigid else 0.5,  # rigid bodies may sink by 0.3 px, and the others stand off by 0.08
		"limits": {"min_size": 2, "max_coordinate": 10000},
		"fixed": {"tick_hz": 60},
	}))


# The server steps just after this, so the tick that ends here is the one that began in the last call.
func _iteration(seconds: float) -> bool:
	# Until one frame has passed, move_and_slide takes a frame to last a second.
	if _is_first_frame:
		_is_first_frame = false
		return false
	if _stage != null:
		_end_tick()
	while _stage == null or _tick == int(_scenario.ticks):
		if _stage != null:
			print('{"ticks":[%s]}' % _ticks.join(","))
			_stage.free()
		if not _begin_scenario():
			quit()
			return true
	_begin_tick(seconds)
	return false


# Godot 3 cannot read a pipe, so another program reads the line for it.
func _begin_scenario() -> bool:
	var output := []
	var _status := OS.execute("head", ["-n", "1"], true, output)
	if output[0].empty():
		return false
	_scenario = parse_json(output[0])
	_bodies = {}
	_inputs = {}
	_ticks = PoolStringArray()
	_tick = 0
	_stage = Viewport.new()
	_stage.world_2d = World2D.new()
	root.add_child(_stage)
	var space := _stage.world_2d.space
	Physics2DServer.area_set_param(space, Physics2DServer.AREA_PARAM_GRAVITY, 1.0)
	Physics2DServer.area_set_param(space, Physics2DServer.AREA_PARAM_GRAVITY_VECTOR, _vector(_scenario.gravity))
	Physics2DServer.area_set_param(space, Physics2DServer.AREA_PARAM_LINEAR_DAMP, 0.0)
	for body in _scenario.bodies:
		_add(body)
	for input in _scenario.inputs:
		if not _inputs.has(input.tick):
			_inputs[input.tick] = []
		_inputs[input.tick].append(input)
	return true


func _begin_tick(seconds: float) -> void:
	_tick += 1
	_began_usec = OS.get_ticks_usec()
	for input in _inputs.get(float(_tick), []):
		_apply(input)
	if _rigid:
		return
	var fall := _vector(_scenario.gravity) * seconds
	for member in _bodies.values():
		if member.node is KinematicBody2D:
			member.velocity = member.node.move_and_slide(member.velocity + fall)


func _end_tick() -> void:
	var step_ms := (OS.get_ticks_usec() - _began_usec) / 1000.0
	var states := PoolStringArray()
	for id in _bodies:
		var member: Member = _bodies[id]
		if member.node is StaticBody2D:
			continue
		var corner := member.node.position - member.half
		states.append('{"id":%.0f,"position":%s,"velocity":%s}' % [id, _text(corner), _text(_velocity_of(member))])
	_ticks.append('{"bodies":[%s],"step_ms":%f}' % [states.join(","), step_ms])


func _add(body: Dictionary) -> void:
	var member := Member.new()
	member.half = Vector2(body.box[2], body.box[3]) / 2
	member.node = _node_for(body)
	member.node.position = _vector(body.box) + member.half
	var box := RectangleShape2D.new()
	box.extents = member.half
	member.node.shape_owner_add_shape(member.node.create_shape_owner(member.node), box)
	_stage.add_child(member.node)
	_bodies[body.id] = member
	if body.kind != "static":
		_set_velocity(member, _vector(body.velocity))


func _node_for(body: Dictionary) -> PhysicsBody2D:
	var smooth := PhysicsMaterial.new()
	smooth.friction = 0
	if body.kind == "static":
		var wall := StaticBody2D.new()
		wall.physics_material_override = smooth
		return wall
	if not _rigid:
		return KinematicBody2D.new()
	var crate := RigidBody2D.new()
	crate.mode = RigidBody2D.MODE_CHARACTER  # it does not turn
	crate.mass = body.mass
	crate.can_sleep = false
	crate.physics_material_override = smooth
	crate.continuous_cd = RigidBody2D.CCD_MODE_CAST_SHAPE if _continuous else RigidBody2D.CCD_MODE_DISABLED
	return crate


func _apply(input: Dictionary) -> void:
	if input.has("spawn"):
		_add(input.spawn)
		return
	var member: Member = _bodies.get(input.id)
	if member == null:
		return
	if input.has("kill"):
		var _was_there := _bodies.erase(input.id)
		member.node.free()
	elif input.has("teleport"):
		member.node.position = _vector(input.teleport) + member.half
		Physics2DServer.body_set_state(member.node.get_rid(), Physics2DServer.BODY_STATE_TRANSFORM, member.node.transform)
	elif not member.node is StaticBody2D:
		var is_impulse := input.has("impulse")
		_set_velocity(member, _velocity_of(member) + _vector(input.impulse) if is_impulse else _vector(input.velocity))


func _velocity_of(member: Member) -> Vector2:
	return (member.node as RigidBody2D).linear_velocity if _rigid else member.velocity


func _set_velocity(member: Member, velocity: Vector2) -> void:
	member.velocity = velocity
	if _rigid:
		(member.node as RigidBody2D).linear_velocity = velocity


static func _vector(numbers: Array) -> Vector2:
	return Vector2(numbers[0], numbers[1])


static func _text(vector: Vector2) -> String:
	if is_nan(vector.x + vector.y) or is_inf(vector.x + vector.y):
		return '["NaN","NaN"]'
	return "[%.9f,%.9f]" % [vector.x, vector.y]
